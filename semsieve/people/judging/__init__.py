"""Who is in the field: the evidence of terms, papers and known people, and what is learned from it."""
