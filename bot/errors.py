"""The error that stops a command."""


class FatalError(Exception):
    """Something that the operator must fix. The message is one line, and says what."""
