"""The commands, one to a file, and the options and messages that they share."""
