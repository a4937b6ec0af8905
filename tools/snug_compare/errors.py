"""The errors that are shown to the user as a message, without a traceback."""


class CompareError(Exception):
    """Something outside the program is wrong; the text names the cause."""
