"""Brings Encounter Critical's stored data up from older formats."""

from rolecall.gamekit.upgrade import Json, Upgrade


class FromFormat1(Upgrade):
    """A sheet gains its kind, and a combatant's lasting effects become conditions."""

    def sheet(self, sheet: Json) -> None:
        if not any(sheet.get(field) for field in ("scores", "races", "classes")):
            sheet.setdefault("kind", "foe")

    def status_fields(self, fields: Json) -> None:
        if isinstance(effects := fields.pop("effects", None), list):
            fields["conditions"] = [{"name": name, "turns": 0} for name in effects]
