"""Loads Qt, without the import hook that PySide adds."""

import builtins


def load() -> None:
    """The hook reads the source of each module that is imported, for a `__feature__` that we never use."""
    import PySide6.QtCore  # noqa: F401 (it installs the hook)

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
