"""Keeps Python's garbage collector out of the way of work on a great many records."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 200_000


@contextmanager
def without_collecting() -> Iterator[None]:
    """Pauses the garbage collector, which would go over every record that is held again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if gc.get_count()[0] > _MANY_OBJECTS:
                # This makes them all old at once. The collector would age them in two slow passes.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
