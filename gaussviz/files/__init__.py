"""What comes in and goes out as text or files."""
