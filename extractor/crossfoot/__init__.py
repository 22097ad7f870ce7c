"""PDF in, checked tables out."""
