"""The frozen Document, what follows from it, and the Store that holds it."""
