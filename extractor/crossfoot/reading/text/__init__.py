"""A page's own text: its characters, which of them show, and the words that they make."""
