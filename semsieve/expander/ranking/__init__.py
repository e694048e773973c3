"""One round of expansion. Each of the paper's steps, and each further signal, has a file."""
