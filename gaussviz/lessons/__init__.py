"""The built-in course, and the numbers that a lesson's text can name."""
