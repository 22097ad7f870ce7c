"""What the Changes sheet says of a refresh."""
