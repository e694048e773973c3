"""Which of several sets the seeds mean."""
