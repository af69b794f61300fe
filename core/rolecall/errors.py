"""Errors whose text is a sentence for the user."""


class RolecallError(Exception):
    """Something was refused, and nothing was changed. The message names the cause."""


class GameUnknown(RolecallError):
    """The input does not show which game it is for. Read it again with a game named."""


class RuleError(RolecallError):
    """The game's rules do not allow the action."""
