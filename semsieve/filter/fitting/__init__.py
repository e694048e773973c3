"""The steps from examples and unlabelled texts to a scorer. `combined.py` runs those of the default method."""
