"""Long work that its caller does a slice at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from time import perf_counter


class Job(ABC):
    """Work that can be paused and resumed. How it is sliced makes no difference to its result."""

    done = False

    @abstractmethod
    def _work(self) -> Iterator[None]:
        """Yields wherever it can be paused."""

    @cached_property
    def steps(self) -> Iterator[None]:
        return self._work()

    def advance(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        for _ in self.steps:
            if perf_counter() >= deadline:
                return
        self.done = True

    def finish(self) -> None:
        for _ in self.steps:
            pass
        self.done = True
