"""Words into chunks and lines, with the drawing and page furniture taken out."""
