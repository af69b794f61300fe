"""Errors whose text is a sentence for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

# What reading a stored document raises when it is not as we wrote it.
UNREADABLE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class RolecallError(Exception):
    """Something was refused, and nothing was changed. The message names the cause."""


class GameUnknown(RolecallError):
    """The input does not show which game it is for. Read it again with a game named."""


class RuleError(RolecallError):
    """The game's rules do not allow the action."""


@contextmanager
def located(where: str) -> Iterator[None]:
    try:
        yield
    except RolecallError as error:
        raise RolecallError(f"{where}: {error}") from error
