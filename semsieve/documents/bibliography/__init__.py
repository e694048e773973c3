"""Records of publications: their formats, their common fields, and their repeats."""
