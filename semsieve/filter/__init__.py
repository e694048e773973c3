"""The interest filter: from a few wanted texts to a profile that scores and explains any text."""
