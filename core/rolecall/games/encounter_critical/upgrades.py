"""Brings Encounter Critical's stored data up from older formats."""

from rolecall.gamekit.upgrade import Json, Upgrade


class FromFormat1(Upgrade):
    """A sheet gains its kind."""

    def sheet(self, sheet: Json) -> None:
        if not any(sheet.get(field) for field in ("scores", "races", "classes")):
            sheet.setdefault("kind", "foe")
