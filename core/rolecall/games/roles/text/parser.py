"""Reads Roles sheets from text, as people type them."""

import re
from collections.abc import Sequence

from rolecall.errors import RolecallError
from rolecall.gamekit.parsing.parser import BLANK, Evidence, Fact, Facts, Field, FoundryActor, SheetParser
from rolecall.gamekit.parsing.tokens import (
    QUOTED,
    EntryIndex,
    leftover_note,
    number,
    phrase,
    shortened,
    split,
    take_name,
    unquote,
)
from rolecall.games.roles.content import Content, RoleEntry
from rolecall.games.roles.sheet import BonusTool, Role, Sheet, tidy, with_roles
from rolecall.games.roles.text import foundry, writer
from rolecall.games.roles.text.rating_parser import parse_rating
from rolecall.structs import replace
from rolecall.text import fold

_USUAL_ROLES = 5
# On a sheet whose roles are labelled or bracketed, a line such as "Age 5" is a note and not a role.
_CLEARLY_MARKED = Fact("plainly marked", True, many=True)
_DICE = r"(?P<dice>\d++)(?: ?(?:d6?|dice|die)\b)?"
_NAME = rf"(?P<name>{QUOTED}|[\w\"“‘'][^:()\[\]]{{0,80}}?(?: ?\([^\d()][^()]{{0,80}}\))?)"
_BRACKETED = re.compile(rf"{_NAME}:? ?[(\[] ?{_DICE}(?P<flags>,[^()]*)? ?[)\]](?P<note>.*)", re.IGNORECASE)
_DICE_FIRST = re.compile(
    rf"[(\[]?{_DICE}(?P<mark> ?[:=)\].–—-] ?| )(?P<name>(?:[^\W\d_]|[\"“]).*)", re.IGNORECASE
)
_DICE_LAST = re.compile(rf"{_NAME}(?: ?[:=] ?| [–—-] | ){_DICE}(?P<note>(?: [–—(-]|:).*|\.?)", re.IGNORECASE)
_ROLE_SEPARATOR = re.compile(
    r"(?<=[\d)\]])(?: and | & | ?/ ?)(?=[^\W\d_]|“)|(?<=\d[)\]]) (?=[^\W\d_][^()\[\]]{0,80}[(\[]\d)"
)
_BLANK = re.compile(r"\d ?[:.)-][ _.]*")
_COLUMN = re.compile(r"(role|cliche|dice|rating) ?#?\d{0,2}|(?:role|cliche) ?\d{0,2} (dice|rating)")
_RATED_COLUMN = re.compile(r"(?:role |cliche )?\((\d)(?:d6?| dice)?\)|(\d)(?:d6?| dice)?(?: role)?")


class RolesParser(SheetParser[Sheet, Content]):
    foundry_system = "risus"

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._roles = EntryIndex(content.roles)
        self.readers = {
            **dict.fromkeys(("roles", "role", "cliches", "cliche"), self._read_roles),
            **dict.fromkeys(("bonus tools", "bonus tool"), self._read_tools),
            "vehicle": self._read_vehicle,
        }

    def knows_label(self, label: str) -> bool:
        key = fold(label)
        return super().knows_label(label) or bool(_COLUMN.fullmatch(key) or _RATED_COLUMN.fullmatch(key))

    def read(self, label: str, value: str) -> list[Fact]:
        if column := _COLUMN.fullmatch(fold(label)):
            if column[1] in ("role", "cliche"):
                return self._read_roles(value)
            return [
                Fact("role", parse_rating(value), "telling" if label[-1].isdigit() else "shared", many=True)
            ]
        if (rated := _RATED_COLUMN.fullmatch(fold(label))) and value:
            return self.read_line(f"{rated[1] or rated[2]}: {value}")
        return super().read(label, value)

    def read_line(self, text: str) -> list[Fact]:
        if _BLANK.fullmatch(text.strip()):
            return [Fact(BLANK, None, many=True)]
        items = self._split_roles(text)
        if len(items) > 1 and all(found := [self._read_role(item) for item in items]):
            return [fact for fact in found if fact]
        fact = self._read_role(text)
        if fact and fact.evidence == "loose":
            return [fact, Fact("doubtful", (fact.value, text), "loose", many=True)]
        return [fact, *([_CLEARLY_MARKED] if _BRACKETED.fullmatch(text) else [])] if fact else []

    def _split_roles(self, text: str) -> list[str]:
        """Splits a list of roles, also at "and" or a slash, or after dice in brackets."""
        items: list[str] = []
        for item in split(text):
            pieces = _ROLE_SEPARATOR.split(item.removeprefix("and ") if items else item)
            roles = [] if '"' in item else [self._read_role(piece) for piece in pieces]
            all_roles = roles and all(roles) and not any(each and each.value.note for each in roles[:-1])
            items += pieces if all_roles else [item]
        return items

    def _read_roles(self, text: str) -> list[Fact]:
        """Reads the value of a "Roles" field. A role without dice gets 0, for a later column to fill in."""
        items: list[str] = []
        for item in self._split_roles(text):
            # An item that is not a role may be the rest of the previous role's note, after a comma.
            if items and not self._read_role(item) and re.search(r"[)\]\d] ?[:–—-] ", items[-1][:200]):
                items[-1] += f", {item}"
            else:
                items.append(item)
        facts = (
            self._read_role(item, True) or Fact("role", self._role_named(item, 0), many=True)
            for item in items
        )
        rated = [replace(fact, evidence="telling") if fact.value.dice else fact for fact in facts]
        return [*rated, _CLEARLY_MARKED] if rated else []

    def _read_role(self, text: str, labelled: bool = False) -> Fact | None:
        """Reads one role with its dice, or returns None. Text `labelled` as a role is read less strictly."""
        found = _BRACKETED.fullmatch(text) or _DICE_FIRST.fullmatch(text) or _DICE_LAST.fullmatch(text)
        if not found:
            return None
        parts = found.groupdict()
        role = self._role_named(found["name"], 0)
        marked = found.re is _BRACKETED or ":" in parts.get("mark", "")
        sign: Evidence = "telling" if marked or self._roles.get(role.name) else "loose"
        prose = len(role.name.split()) > 6 or role.name.endswith((".", "!", "?"))
        if sign == "loose" and not labelled:
            if prose or len(found["dice"]) > 1 or not 1 <= int(found["dice"]) <= 6:
                return None
        elif len(found["dice"]) > 3 and not labelled:
            return None
        notes = [role.note, unquote(parts.get("note", "").lstrip(" .,:–—-"))]
        role = replace(role, dice=parse_rating(found["dice"]))
        for flag in split(parts.get("flags") or ""):
            flagged = _with_flag(role, fold(flag))
            role = flagged or role
            notes.append("" if flagged else flag)
        return Fact("role", replace(role, note=" ".join(filter(None, notes))), sign, many=True)

    def _role_named(self, text: str, dice: int) -> Role:
        """Returns the role that the text names. A custom one copies a catalogue role in brackets after it."""
        name, rest = take_name(text, r"\(|:| [–—-] ")
        entry = self._roles.get(name)
        bracket = re.match(r"\(([^()]*)\)", rest)
        if entry is None and bracket and (like := self._roles.get(bracket[1])):
            entry = replace(like, name=name, aliases=(), numbers=())
        note = bracket[1] if bracket and bracket[0] == rest else rest.lstrip(" :–—-")
        return Role(entry or RoleEntry(name=name), dice, note=note)

    def _read_tools(self, text: str) -> list[Fact]:
        facts = []
        for item in split(text):
            name, rest = take_name(item, r"[(:+]")
            found = re.fullmatch(r"[(: ]*([+-]\d{1,3}) (?:to|for) (.+?)(, not in use)?\)?", rest)
            if found:
                role = self._role_named(found[2], 0).name
                facts.append(Fact("tool", BonusTool(name, role, int(found[1]), not found[3]), many=True))
            else:
                facts += leftover_note("Bonus tool", [item])
        return facts

    def _read_vehicle(self, text: str) -> list[Fact]:
        vehicle = phrase(text)
        if len(vehicle.details) == 1 and vehicle.details[0].endswith(" damage") and not vehicle.note:
            damage = number("A vehicle's damage", vehicle.details[0].removesuffix(" damage"))
            return [Fact("vehicle", (vehicle.name, damage), "loose")]
        return [Fact("vehicle", (unquote(text), 0), "loose")]

    def starts_new_character(self, current: Sequence[Fact], following: Sequence[Fact], titled: bool) -> bool:
        old, new = ([f.value for f in facts if isinstance(f.value, Role)] for facts in (current, following))
        if not old or not new:
            return False
        return titled or len(old) + len(new) > _USUAL_ROLES or new[0].dice > old[-1].dice

    def build(self, facts: Facts) -> Sheet:
        roles: list[Role] = []
        doubtful = dict(facts.all("doubtful")) if _CLEARLY_MARKED.key in facts else {}
        for each in facts.all("role"):
            if each in doubtful:
                facts.notes.append(doubtful[each])
            elif isinstance(each, Role):
                roles.append(each)
            elif roles and not roles[-1].dice:
                roles[-1] = replace(roles[-1], dice=each)
            else:
                facts.notes.append(f"Dice: {each}")
        for role in roles:
            if not role.dice:
                raise RolecallError(f"The role {shortened(role.name)} needs its dice, as in “Gambler (3)”.")
        vehicle, damage = facts.get("vehicle", ("", 0))
        return tidy(with_roles(Sheet((), tuple(facts.all("tool")), vehicle, damage), tuple(roles)))

    def is_foe(self, sheet: Sheet) -> bool:
        return len(sheet.roles) == 1

    def write(self, sheet: Sheet) -> list[Field]:
        return writer.fields(sheet, self._roles)

    def from_foundry(self, actor: FoundryActor) -> list[tuple[str, str]] | None:
        return foundry.fields(actor)


def _with_flag(role: Role, flag: str) -> Role | None:
    """Returns the role with a detail such as "2 lost" applied, or None if the detail is not recognised."""
    if lost := re.fullmatch(r"([0-9]{1,2}) lost", flag):
        return replace(role, lost=int(lost[1]))
    match flag:
        case "tools lost":
            return replace(role, tools="lost")
        case "substitute tools":
            return replace(role, tools="substitute")
        case "tools required":
            return replace(role, tools_required=True)
        case "combat" | "non-combat":
            return replace(role, entry=replace(role.entry, combat=flag == "combat"))
    return None
