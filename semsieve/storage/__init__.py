"""Saved things: one container format, written atomically."""
