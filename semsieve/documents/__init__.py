"""Documents: files in, results out."""
