"""The classes: their labels, names and groups."""
