"""The page of the PDF, and the gestures on it."""
