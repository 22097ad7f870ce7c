"""The failures that a user is meant to read."""


class CrossfootError(Exception):
    """One plain sentence: what went wrong, and what to do about it."""


class PasswordNeededError(CrossfootError):
    """The PDF is locked, and the password is missing or wrong."""


class CancelledError(CrossfootError):
    """Raised by a progress callback to stop the work."""
