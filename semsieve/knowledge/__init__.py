"""The sememe store and word vectors: what words mean, in both languages."""
