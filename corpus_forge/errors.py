"""The one error that users are meant to see."""


class InputError(ValueError):
    """Bad input or usage. The message is one line that names the file, the line and the cause."""
