"""Errors whose text is a sentence for the user."""


class RolecallError(Exception):
    """Something was refused, and nothing was changed. The message names the cause."""


class RuleError(RolecallError):
    """The game's rules do not allow the action."""
