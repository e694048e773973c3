"""Texts to matrices: words, sememes, vectors, LSA and the neighbour graph."""
