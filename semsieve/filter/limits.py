"""How much a filter learns from. Time and memory for fitting stop growing at these sizes."""

# A larger sample still helps a little with rare subjects, but the neighbour graph costs its square.
SAMPLE_TEXTS = 8000
MOST_EXAMPLES, MOST_COUNTEREXAMPLES = 2000, 4000
# Fitting reads this much of each text. Scoring reads all of it.
SAMPLE_CHARACTERS, EXAMPLE_CHARACTERS = 6000, 20_000
