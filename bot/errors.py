"""The errors that people, rather than the code, must act on."""


class FatalError(Exception):
    """Something that the operator must fix. The message is one line, and says what."""


class InputError(Exception):
    """Something that is wrong with what a user sent. A worker hands it back as it is."""
