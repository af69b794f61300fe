"""Reads and writes ships as text, beside West Sector's other sheets."""

import re
from functools import partial

from rolecall.errors import RolecallError
from rolecall.gamekit.parsing.parser import Facts, ParsedFact, TypedField
from rolecall.gamekit.parsing.tokens import is_nothing, number, quote, shortened, split, typed_name
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import sheet as limits
from rolecall.games.west_sector.ships.description import die_words
from rolecall.games.west_sector.ships.sheet import POSTS, CrewMember, Post, Ship, ShipEntry
from rolecall.games.west_sector.ships.shipyard import crew_problems, with_ship
from rolecall.games.west_sector.text.parser import WestSectorParser
from rolecall.games.west_sector.usage_dice import USAGE_DICE
from rolecall.packs.entries import find
from rolecall.structs import differences, replace, with_fields
from rolecall.text import fold, listed

_LINE = "ship line"  # the key of a line that is a field on a ship's sheet, and on any other only a note
_ATTACKS = "ship attacks"
_DICE = {"ship_die": "Ship die", "shield_die": "Shield die"}
_NUMBERS = {
    "dex_modifier": ("DEX modifier", -limits.MAX_DEX_MODIFIER, limits.MAX_DEX_MODIFIER),
    "seats": ("Gunner seats", 0, limits.MAX_SEATS),
    "occupants": ("Occupants", 1, limits.MAX_OCCUPANTS),
}
_POST_LABELS: dict[Post, str] = {
    post: f"{post}s" if post in ("Gunner", "Passenger") else post for post in POSTS
}
# Each label, with the field or post that it fills.
_LABELS = {
    **{title: field for field, (title, _, _) in _NUMBERS.items()},
    **{f"Ship {_POST_LABELS[post].lower()}": post for post in POSTS},
    "Ship type": "type",
    "Ship owner": "owner",
}
# These are read only before a colon and a name, since "Pilot (4)" is a role in another game.
_PLAIN_LABELS = {"Type": "type", "Owner": "owner"} | {
    label: post for post in POSTS for label in (post, _POST_LABELS[post])
}
_PLAIN_LINE = re.compile(rf"(?i)({'|'.join(_PLAIN_LABELS)}) ?: ?+(?!\(?\d++(?:d6)?(?![\w-]))(.+)")
_FIELDS = _LABELS | _PLAIN_LABELS
_USED = {_LINE, _ATTACKS, *_DICE, "level", "effect", "note", "doubt", "blank", "bare", "no weapons"}
_UNTYPED = "Ship"


class ShipParser(WestSectorParser):
    """Text is a ship's if it has a Ship die or a Shield die, or else names one of the pack's types."""

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self.readers = {
            **self.readers,
            **{fold(label): partial(self._read_ship_line, label) for label in _LABELS},
            **{fold(title): partial(_read_die, field) for field, title in _DICE.items()},
        }

    def read_line(self, text: str) -> list[ParsedFact]:
        found = _PLAIN_LINE.fullmatch(text)
        return self._read_ship_line(found[1].capitalize(), found[2]) if found else super().read_line(text)

    def attacks(self, text: str) -> list[ParsedFact]:
        count = [ParsedFact(_ATTACKS, text, "loose", many=True)] if text.isdecimal() else []
        return super().attacks(text) + count

    def build(self, facts: Facts) -> Sheet:
        named = any(fact.key == _LINE and fact.evidence == "telling" for fact in facts.in_order)
        if any(field in facts for field in _DICE) or (named and "STR" not in facts):
            return self._build_ship(facts)
        facts.notes += [f"{label}: {text}" for label, text in facts.all(_LINE)]
        return super().build(facts)

    def is_foe(self, sheet: Sheet) -> bool:
        return not sheet.ship.is_crewed if sheet.ship else super().is_foe(sheet)

    def write(self, sheet: Sheet) -> list[TypedField]:
        fields = super().write(sheet)
        if sheet.ship is None:
            return fields
        return [*_fields(sheet.ship), *(each for each in fields if each.label == "Conditions")]

    def _read_ship_line(self, label: str, text: str) -> list[ParsedFact]:
        known = label == "Ship type" and find(self.content.ships, typed_name(text))
        return [ParsedFact(_LINE, (label, text), "telling" if known else "loose", many=True)]

    def _build_ship(self, facts: Facts) -> Sheet:
        lines = [(_FIELDS[label], text) for label, text in facts.all(_LINE)]
        given = dict(reversed(lines))
        crew = tuple(
            CrewMember(typed_name(each), post)
            for post in POSTS
            for field, text in lines
            if field == post and not is_nothing(text)
            for each in split(text)
        )
        figures = {field: facts.get(field)[1] for field in _DICE if field in facts}
        figures |= {f: number(t, given[f], low, high) for f, (t, low, high) in _NUMBERS.items() if f in given}
        if "level" in facts:
            figures["hd"] = facts.get("level")
        if _ATTACKS in facts:
            figures["attacks"] = number("A ship's attacks", facts.get(_ATTACKS), 1, limits.MAX_ATTACKS)
        name = typed_name(given.get("type", ""))
        usual = find(self.content.ships, name) if name else self._type_with(figures)
        if usual is None and "ship_die" not in facts:
            raise RolecallError("A ship needs a Ship die, or a Ship type that a pack has.")
        gunners = sum(each.post == "Gunner" for each in crew)
        base = usual or ShipEntry(name=name or _UNTYPED, seats=gunners, occupants=max(1, len(crew)))
        entry = with_fields(base, figures)
        owner = given.get("owner", "")
        ship = Ship(
            replace(entry, stand_in=False) if differences(base, entry) else entry,
            facts.get("ship_die", (entry.ship_die,))[0],
            facts.get("shield_die", (entry.shield_die,))[0],
            "" if is_nothing(owner) or fold(owner) in ("party", "the party") else typed_name(owner),
            crew,
        )
        if not facts.exact:
            facts.doubts += _doubts(ship, facts)
        return with_ship(Sheet(effects=tuple(facts.all("effect"))), ship)

    def _type_with(self, figures: dict[str, int]) -> ShipEntry | None:
        """Returns the pack's type that has these dice, this DEX modifier and any other figure given."""
        stated = {"ship_die": 0, "shield_die": 0, "dex_modifier": 0, "hd": 0} | figures
        return next((each for each in self.content.ships if with_fields(each, stated) == each), None)


def _read_die(field: str, text: str) -> list[ParsedFact]:
    """Reads "d8", "d6 of d8", "gone of d8" or "none", as the die's size now and its full size."""
    found = re.fullmatch(r"(?i)(?:(?:1?d ?(\d{1,2})|(gone|empty)) ?(?:of|/) ?)?1?d? ?(\d{1,2})\.?", text)
    if field == "shield_die" and is_nothing(text):
        return [ParsedFact(field, (0, 0), "telling")]
    if found:
        full = int(found[3])
        now = 0 if found[2] else int(found[1] or full)
        if now in USAGE_DICE and full in USAGE_DICE and now <= full and (full or field == "shield_die"):
            return [ParsedFact(field, (now, full), "telling")]
    raise RolecallError(
        f"The {_DICE[field]} must be d4, d6, d8, d10, d12 or d20, or a worn one such as “d4 of d8”, "
        f"not {shortened(text)}."
    )


def _doubts(ship: Ship, facts: Facts) -> list[str]:
    doubts = crew_problems(ship)
    if ship.crew and not ship.is_crewed:
        doubts.append("This ship has both HD and a crew. It fights by its HD, and the crew takes no part.")
    if _ATTACKS in facts and ship.is_crewed:
        doubts.append("This ship has Attacks but no HD, so it is read as one that needs a crew.")
    used = _USED | ({"weapon"} if _ATTACKS in facts else set())
    if unused := list(dict.fromkeys(each.key for each in facts.in_order if each.key not in used)):
        doubts.append(f"A ship's sheet has no place for these, which were left out: {listed(unused)}.")
    return doubts


def _fields(ship: Ship) -> list[TypedField]:
    entry = ship.entry
    fields = [
        TypedField("Ship type", quote(entry.name)),
        TypedField("Ship die", die_words(ship.ship_die, entry.ship_die)),
        TypedField("Shield die", die_words(ship.shield_die, entry.shield_die)),
        TypedField("DEX modifier", str(entry.dex_modifier)),
    ]
    if ship.is_crewed:
        fields += [
            TypedField("Gunner seats", str(entry.seats)),
            TypedField("Occupants", str(entry.occupants)),
        ]
    else:
        fields += [TypedField("HD", str(entry.hd)), TypedField("Attacks", str(entry.attacks))]
    names = {"Owner": quote(ship.owner) if ship.owner else ""}
    names |= {_POST_LABELS[post]: ", ".join(map(quote, ship.holders(post))) for post in POSTS}
    return fields + [
        TypedField(label, text, {f"Ship {label.lower()}": text}) for label, text in names.items()
    ]
