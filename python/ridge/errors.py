"""How Ridge says that something is wrong."""

import warnings


class Error(Exception):
    """A model, an option, an input or a file that Ridge cannot take. The message says why."""

    __module__ = "ridge"


class RidgeWarning(UserWarning):
    """Something that Ridge does differently from what was asked."""

    __module__ = "ridge"


def warn(message: str) -> None:
    warnings.warn(message, RidgeWarning, stacklevel=2)


def summarize(error: BaseException) -> str:
    """The first line of another library's error."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
