"""What a game does to bring its stored data from one format to the next."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


class Upgrade:
    """Each method changes plain JSON in place, and must put up with a file that was badly edited."""

    def sheet(self, sheet: Json) -> None:
        """Upgrades a whole sheet."""
        self.sheet_fields(sheet)

    def sheet_fields(self, fields: Json) -> None:
        """Upgrades some of a sheet's fields, as a fight's event holds them."""

    def status_fields(self, fields: Json) -> None:
        """Upgrades some or all of the fields of a combatant's status."""

    def step(self, step: Json) -> None:
        """Upgrades a whole step of a fight, after its events' sheets and statuses."""

    def pack_content(self, content: Json) -> None:
        """Upgrades the lists of a pack."""


class ConditionsToSheets(Upgrade):
    """Moves a fight's conditions from its combatants' statuses to their sheets."""

    def step(self, step: Json) -> None:
        for event in objects_at(step, "events"):
            # An empty list in a whole status is simply ignored, so most rows stay as kept undo steps expect.
            joined = (
                each
                for each in objects_at(event, "combatant")
                if any(objects_at(each, "status", "conditions"))
            )
            for holder in (event, *joined):
                for status in objects_at(holder, "status"):
                    if "conditions" in status and isinstance(sheet := holder.setdefault("sheet", {}), dict):
                        sheet["conditions"] = status.pop("conditions")


def objects_at(value: Any, *path: str) -> Iterator[Json]:
    """Yields each JSON object at the end of a path of keys, going through every item of a list on the way."""
    if isinstance(value, list):
        for item in value:
            yield from objects_at(item, *path)
    elif isinstance(value, dict):
        yield from objects_at(value.get(path[0]), *path[1:]) if path else (value,)
