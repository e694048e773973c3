"""From records to features."""
