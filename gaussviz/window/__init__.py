"""The main window, its commands and its styling."""
