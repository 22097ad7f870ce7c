"""The worker processes that run PDFium, and what is said to them."""
