"""Lets a long loop be watched and cancelled, without an argument passed down to it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[int, int], None]  # given how many are done, and of how many; it raises to cancel

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def watched(items: Sequence[T]) -> Iterator[T]:
    watcher = _watcher.get()
    for done, item in enumerate(items):
        if watcher:
            watcher(done, len(items))
        yield item
