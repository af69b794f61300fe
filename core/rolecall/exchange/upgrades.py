"""Brings stored JSON up from older formats, one format at a time, for the library and files alike.

Each function changes one record in place, from the format `old` to the next. A change that is a game's own
is in that game's `upgrades`.
"""

from rolecall.gamekit.upgrade import Json, Upgrade, objects_at
from rolecall.games.registry import SHIPPED

FORMAT = 3
_NO_CHANGE = Upgrade()


def formats_since(old: int) -> range:
    """Returns the formats that a record in format `old` has to be upgraded from, in turn."""
    return range(max(1, old), FORMAT)


def character(plain: Json, old: int) -> None:
    for sheets in objects_at(plain, "sheets"):
        for game_id in sheets:
            for sheet in objects_at(sheets, game_id):
                _upgrade(game_id, old).sheet(sheet)


def campaign(plain: Json, old: int) -> None:
    for encounter in objects_at(plain, "encounters"):
        for sheet in objects_at(encounter, "members", "sheet"):
            _upgrade(encounter.get("game"), old).sheet(sheet)


def pack(plain: Json, old: int) -> None:
    for content in objects_at(plain, "content"):
        _upgrade(plain.get("game"), old).pack_content(content)


def fight_setup(plain: Json, old: int, game_id: object) -> None:
    for opening in objects_at(plain, "opening"):
        fight_step(opening, old, game_id)


def fight_step(plain: Json, old: int, game_id: object) -> None:
    upgrade = _upgrade(game_id, old)
    for event in objects_at(plain, "events"):
        for sheet in objects_at(event, "combatant", "sheet"):
            upgrade.sheet(sheet)
        for fields in objects_at(event, "sheet"):
            upgrade.sheet_fields(fields)
        for fields in (*objects_at(event, "status"), *objects_at(event, "combatant", "status")):
            upgrade.status_fields(fields)
    upgrade.step(plain)
    for earlier in objects_at(plain, "earlier"):
        fight_step(earlier, old, game_id)


def rolecall_file(plain: Json, old: int) -> None:
    for key, upgrade in (("characters", character), ("campaigns", campaign), ("packs", pack)):
        for record in objects_at(plain, key):
            upgrade(record, old)
    for fight in objects_at(plain, "fights"):
        for setup in objects_at(fight, "setup"):
            fight_setup(setup, old, fight.get("game"))
        for step in objects_at(fight, "steps"):
            fight_step(step, old, fight.get("game"))


def _upgrade(game_id: object, old: int) -> Upgrade:
    game = SHIPPED.get(str(game_id))  # earlier formats knew no others
    return game.upgrades.get(old, _NO_CHANGE) if game else _NO_CHANGE
