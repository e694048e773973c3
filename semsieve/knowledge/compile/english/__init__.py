"""The second step: the sememes, and the English senses, from WordNet."""
