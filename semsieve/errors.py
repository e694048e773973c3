"""The error for mistakes that the user can put right."""


class InputError(ValueError):
    """Its message is one line that names the place and the remedy."""
