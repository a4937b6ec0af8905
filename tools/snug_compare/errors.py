"""The errors that are shown to the user as a message, without a traceback."""

import importlib.util


class CompareError(Exception):
    """Something outside the program is wrong; the text names the cause."""


def require_library(module: str, package: str, purpose: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise CompareError(f"{purpose} needs Python's {module}; install {package}")
