"""What the window needs from a game that has vehicles: sheets in the roster that carry a crew."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from rolecall.gamekit.references import Reference
from rolecall.model import Kind
from rolecall.packs.rules import AnyRules


class VehicleForm(QWidget):
    """The figures of a new vehicle, apart from its name. `people` are those who could crew it."""

    def __init__(self, rules: AnyRules, people: Sequence[Reference]) -> None:
        super().__init__()

    def kind(self) -> Kind:
        """Returns how the roster is to list it."""
        raise NotImplementedError

    def sheet(self) -> Struct:
        raise NotImplementedError


class Vehicles:
    """A game's vehicles."""

    form: type[VehicleForm]

    def noun(self) -> str:
        """Returns what one is called, in lower case."""
        raise NotImplementedError

    def crew(self, sheet: Any) -> list[Reference] | None:
        """Returns a vehicle's crew, or None if the sheet is not a vehicle's."""
        raise NotImplementedError
