"""Derived numbers that carry the contributions they were calculated from."""

from typing import Literal, Self

from msgspec import Struct

from rolecall.text import signed

Operation = Literal["add", "percent", "set"]


class Contribution(Struct, frozen=True, omit_defaults=True):
    """One contribution: it adds `amount`, scales to `amount` percent (rounded down), or replaces."""

    label: str
    amount: int
    operation: Operation = "add"

    @property
    def shown(self) -> str:
        """The contribution as text, such as "+2", "× 0.5" or "= 1"."""
        if self.operation == "add":
            return signed(self.amount)
        return f"× {self.amount / 100:g}" if self.operation == "percent" else f"= {self.amount}"


class Figure(Struct, frozen=True):
    """A value and the contributions that made it. Only these methods change one, so the two agree."""

    value: int = 0
    parts: tuple[Contribution, ...] = ()

    @classmethod
    def of(cls, label: str, amount: int) -> Self:
        """Returns a figure with one contribution."""
        return cls(amount, (Contribution(label, amount),))

    def plus(self, label: str, amount: int) -> "Figure":
        """Returns the figure with `amount` added. An amount of 0 is not recorded."""
        return Figure(self.value + amount, (*self.parts, Contribution(label, amount))) if amount else self

    def scaled(self, label: str, percent: int) -> "Figure":
        """Returns the figure scaled to `percent` percent, rounded down."""
        return Figure(self.value * percent // 100, (*self.parts, Contribution(label, percent, "percent")))

    def set_to(self, label: str, value: int) -> "Figure":
        return Figure(value, (*self.parts, Contribution(label, value, "set")))

    def at_least(self, label: str, least: int) -> "Figure":
        """Returns the figure raised to `least`, if it is lower."""
        return self.set_to(label, least) if self.value < least else self

    @property
    def working(self) -> str:
        """The sum on one line, such as "4 (Fighter) − 1 (dice lost) = 3"."""
        words: list[str] = []
        for part in self.parts:
            if part.operation == "set":
                words.append(f"→ {part.amount} ({part.label})")
            elif part.operation == "add" and not words:
                words.append(f"{part.shown.removeprefix('+')} ({part.label})")
            else:
                words.append(f"{part.shown[0]} {part.shown[1:].strip()} ({part.label})")
        if len(self.parts) > 1 and self.parts[-1].operation != "set":
            words.append(f"= {self.value}")
        return " ".join(words)
