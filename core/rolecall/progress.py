"""Progress reports and cancelling for long loops, without passing a callback through every call."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[int, int], None]  # called with the number done and the total; it raises to cancel

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Sends the progress of every `watched` loop inside the block to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def watched(items: Sequence[T]) -> Iterator[T]:
    """Yields the items, reporting progress to the current watcher before each one."""
    watcher = _watcher.get()
    for done, item in enumerate(items):
        if watcher:
            watcher(done, len(items))
        yield item
