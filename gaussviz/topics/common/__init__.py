"""What the topics are built from."""
