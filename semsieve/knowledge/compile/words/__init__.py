"""The first step: folding, the segmenter and the vocabulary of both languages."""
