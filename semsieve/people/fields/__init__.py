"""What the field is: the hierarchy, the terms that count for and against it, and finding them in texts."""
