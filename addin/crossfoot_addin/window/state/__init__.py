"""The user's choices and their result, apart from any widget."""
