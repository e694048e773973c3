"""Documents to a `Corpus`: one stream of tokens, and the lists that the structure shows."""
