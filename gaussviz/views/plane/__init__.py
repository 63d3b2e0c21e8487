"""The plane view: contours and eigenvectors, seen from above."""
