"""Errors whose text is a sentence for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

# The exceptions that decoding a damaged or malformed stored document can raise.
UNREADABLE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class RolecallError(Exception):
    """Something was refused, and nothing was changed. The message names the cause."""


class GameUnknown(RolecallError):
    """The input does not show which game it is for. Read it again with a game named."""


class RuleError(RolecallError):
    """The game's rules do not allow the action."""


@contextmanager
def error_location(where: str) -> Iterator[None]:
    """Puts `where`, such as a file and line, in front of the message of any RolecallError raised inside."""
    try:
        yield
    except RolecallError as error:
        raise RolecallError(f"{where}: {error}") from error
