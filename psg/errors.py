"""Failures that a user can act on. Each carries its one-line message and exit status."""


class PsgError(Exception):
    """Base of every error that psg raises on purpose."""

    exit_status = 1


class InputError(PsgError):
    """A file cannot be read, or is not what it should be."""


class LimitError(InputError):
    """An input is past one of the limits in psg.limits."""


class OwnOutputError(InputError):
    """The PDF is a summary or a digest, not a paper."""


class OutputError(PsgError):
    """A result cannot be written, or would replace somebody's file."""


class UsageError(PsgError):
    """The call itself is wrong."""

    exit_status = 2


def explain(error: BaseException) -> str:
    """One line for any failure, also one that nobody foresaw."""
    if isinstance(error, PsgError):
        message = str(error)
    elif isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        message = f"unexpected {type(error).__name__}: {error}"
    return " ".join(message.split())
