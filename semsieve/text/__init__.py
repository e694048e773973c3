"""Strings to words: folding, segmenting, tagging and keywords, on compiled kernels."""
