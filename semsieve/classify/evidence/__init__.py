"""What the training records say about the candidates of a record."""
