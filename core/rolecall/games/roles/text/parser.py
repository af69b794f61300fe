"""Reads Roles sheets from text, as people type them."""

import re
from collections.abc import Sequence

from rolecall.errors import RolecallError
from rolecall.gamekit.ability_field import ABILITY, read_abilities
from rolecall.gamekit.condition_field import CONDITION, read_conditions
from rolecall.gamekit.parsing.parser import (
    BARE_LINE,
    BLANK,
    Evidence,
    Facts,
    FoundryActor,
    Likelihood,
    LineBreak,
    ParsedFact,
    SheetParser,
    TypedField,
    doubt,
)
from rolecall.gamekit.parsing.tokens import (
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
from rolecall.games.roles.text import foundry, role_lists, writer
from rolecall.games.roles.text.rating_parser import parse_rating
from rolecall.games.roles.text.role_lists import ASIDES, RATING, TypedRole
from rolecall.structs import replace
from rolecall.text import fold

_USUAL_ROLES = 5
_FULL_SET = 10  # dice: what a Risus character starts with, where ours start with 13
_MOST_DICE = 15  # more than this are seldom one character's
_LIST_LABELS = ("roles", "cliches", "cliche(s)", "klischees")
# On a sheet whose roles are labelled or bracketed, a line such as "Age 5" is a note and not a role.
_CLEARLY_MARKED = ParsedFact("plainly marked", True, "loose", many=True)
# A line that seems to hold all of someone's roles.
_WHOLE_LIST = ParsedFact("whole list", True, "loose", many=True)
_BLANK = re.compile(r"\d ?[:.)-][ _.]*|[_. ]{3,}\([ _\d]*\)")
_COLUMN = re.compile(r"(role|cliche|dice|rating) ?#?\d{0,2}|(?:role|cliche) ?\d{0,2} (dice|rating)")
_RATED_COLUMN = re.compile(r"(?:role |cliche )?\((\d)(?:d6?| dice)?\)|(\d)(?:d6?| dice)?(?: role)?")


class RolesParser(SheetParser[Sheet, Content]):
    foundry_system = "risus"
    foundry_items = foundry.ITEM_TYPES

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._roles = EntryIndex(content.roles)
        self.readers = {
            **dict.fromkeys((*_LIST_LABELS, "role", "cliche"), self._read_roles),
            **dict.fromkeys(("bonus tools", "bonus tool"), self._read_tools),
            "abilities": lambda text: read_abilities(text) or self.read_line(text),
            "conditions": lambda text: read_conditions(text, content.conditions),
            "vehicle": self._read_vehicle,
            "advancement": self._read_advancement,
        }

    def knows_label(self, label: str) -> bool:
        key = fold(label)
        return super().knows_label(label) or bool(_COLUMN.fullmatch(key) or _RATED_COLUMN.fullmatch(key))

    def read(self, label: str, value: str) -> list[ParsedFact]:
        if column := _COLUMN.fullmatch(fold(label)):
            if column[1] in ("role", "cliche"):
                return self._read_roles(value)
            return [
                ParsedFact(
                    "role", parse_rating(value), "telling" if label[-1].isdigit() else "shared", many=True
                )
            ]
        if (rated := _RATED_COLUMN.fullmatch(fold(label))) and value:
            return self.read_line(f"{rated[1] or rated[2]}: {value}")
        return super().read(label, value)

    def read_line(self, text: str) -> list[ParsedFact]:
        if _BLANK.fullmatch(text.strip()):
            return [ParsedFact(BLANK, None, many=True)]
        if re.match(rf"{ASIDES} ?(?::|[(\[]?\d)", text):
            return [replace(fact, evidence="loose") for fact in _aside(text)]
        items = role_lists.cut(text, labelled=False)
        facts = [fact for item in items for fact in self._read_item(item, len(items) > 1)]
        roles = [fact for fact in facts if fact.key == "role"]
        if not roles:
            return []
        if any(item.marked for item in items):
            return [*facts, _CLEARLY_MARKED, *([_WHOLE_LIST] if len(roles) > 1 else [])]
        if len(roles) > 1:
            firm = (
                replace(f, evidence="shared") if (f.key, f.evidence) == ("role", "loose") else f
                for f in facts
            )
            return [*firm, _WHOLE_LIST]
        unsure = (
            [ParsedFact("doubtful", (roles[0].value, text), "loose", many=True)]
            if roles[0].evidence == "loose"
            else []
        )
        return [*facts, *unsure, BARE_LINE]

    def _read_roles(self, text: str) -> list[ParsedFact]:
        """Reads the value of a "Roles" field. A role without dice gets 0, for a later column to fill in."""
        items = role_lists.cut(text, labelled=True)
        if not any(item.dice for item in items):
            return [ParsedFact("role", self._role_named(item.name, 0), many=True) for item in items]
        facts = [fact for item in items for fact in self._read_item(item, len(items) > 1, labelled=True)]
        return [*facts, _CLEARLY_MARKED, *([_WHOLE_LIST] if len(items) > 1 else [])]

    def _read_item(self, item: TypedRole, in_list: bool, labelled: bool = False) -> list[ParsedFact]:
        """Reads one item of a list. Text `labelled` as roles is read less strictly."""
        aside = re.fullmatch(rf"({ASIDES})(?: ?[x×] ?\d+)?(?:: ?(.+))?", item.name)
        if aside and (aside[2] or in_list or not labelled):
            return _aside(f"{item.name} ({item.dice}) {item.note}".strip() if item.dice else item.name)
        if not item.dice:
            is_sentence = item.name.endswith(".") and len(item.name.split()) > 3
            unsure = (
                [] if is_sentence else [doubt(f"{shortened(item.name)} has no dice, so it is only a note.")]
            )
            return [*leftover_note("", [item.name]), *unsure]
        role = self._role_named(item.name, 0, whole=item.bracketed)
        sign: Evidence = "shared" if item.sides else "telling" if item.marked else "loose"
        if labelled or self._roles.get(role.name):
            sign = "telling"
        elif not re.search(r"[^\W\d_]{2}|[^\x00-\x7f]", role.name) and not item.name[:1].isupper():
            return []  # dice or a number, as in a table of damage
        prose = len(role.name.split()) > 6 or item.name.endswith((".", "!", "?"))
        is_code = role.name.isupper() and len(role.name) <= 3  # another game's figure, such as "HD 5"
        if sign == "loose" and (prose or is_code or not 1 <= int(item.dice) <= 6):
            return self._read_item(TypedRole(f"{item.name} {item.dice}"), in_list) if in_list else []
        role, doubts = _with_details(replace(role, dice=parse_rating(item.dice)), item)
        return [ParsedFact("role", role, sign, many=True), *map(doubt, doubts)]

    def _role_named(self, text: str, dice: int, whole: bool = False) -> Role:
        """Returns the role that the text names. A custom one copies a catalogue role in brackets after it.

        What follows a colon or a dash is a note, unless the name is known to be `whole`.
        """
        name, rest = take_name(text, r"\([^()]*\)$" if whole else r"\(|:| [–—-] ")
        entry = self._roles.get(name)
        bracket = re.match(r"\(([^()]*)\)", rest)
        if entry is None and bracket and (like := self._roles.get(bracket[1])):
            entry = replace(like, name=name, aliases=(), numbers=())
        note = bracket[1] if bracket and bracket[0] == rest else rest.lstrip(" :–—-")
        return Role(entry or RoleEntry(name=name), dice, note=note)

    def _read_tools(self, text: str) -> list[ParsedFact]:
        facts = []
        for item in split(text):
            name, rest = take_name(item, r"[(:+]")
            found = re.fullmatch(r"[(: ]*([+-]\d{1,3}) (?:to|for) (.+?)(, not in use)?\)?", rest)
            if found:
                role = self._role_named(found[2], 0).name
                facts.append(
                    ParsedFact("tool", BonusTool(name, role, int(found[1]), not found[3]), many=True)
                )
            else:
                facts += leftover_note("Bonus tool", [item])
        return facts

    def _read_vehicle(self, text: str) -> list[ParsedFact]:
        vehicle = phrase(text)
        shared = [ParsedFact("party vehicle", True, "loose")] if writer.PARTYS in vehicle.details else []
        rest = [detail for detail in vehicle.details if detail != writer.PARTYS]
        if len(rest) == 1 and rest[0].endswith(" damage") and not vehicle.note:
            damage = number("A vehicle's damage", rest[0].removesuffix(" damage"))
            return [ParsedFact("vehicle", (vehicle.name, damage), "loose"), *shared]
        name = vehicle.name if shared and not (rest or vehicle.note) else unquote(text)
        return [ParsedFact("vehicle", (name, 0), "loose"), *shared]

    def _read_advancement(self, text: str) -> list[ParsedFact]:
        return (
            [ParsedFact("grown", True, "loose")]
            if fold(text) == writer.GROWN
            else leftover_note("Advancement", [text])
        )

    def continues(self, wrap: LineBreak) -> Likelihood:
        labels = re.findall(r"(\S{1,12}):", wrap.text[:200])
        return role_lists.continues(wrap, any(fold(each) in _LIST_LABELS for each in labels))

    def starts_new_character(
        self, current: Sequence[ParsedFact], following: Sequence[ParsedFact], titled: bool, gap: bool
    ) -> Likelihood:
        old, new = (
            [f.value.dice for f in facts if isinstance(f.value, Role)] for facts in (current, following)
        )
        if not old or not new:
            return "no"
        rises, both_lists = new[0] > old[-1], _WHOLE_LIST in current and _WHOLE_LIST in following
        if titled:
            return "yes" if gap or rises or both_lists or sum(old) >= _FULL_SET else "probably"
        if sum(old) + sum(new) <= _FULL_SET and not (both_lists and rises):
            return "no"
        if gap and len(new) > 1:
            return "yes" if rises or len(old) + len(new) > _USUAL_ROLES else "no"
        return "yes" if rises and sum(old) >= _FULL_SET and (gap or both_lists) else "no"

    def is_stat_line(self, facts: Sequence[ParsedFact]) -> bool:
        return any(fact.key == "role" for fact in facts)

    def unused_figure(self, text: str, facts: Facts) -> str:
        found = RATING.search(text)
        is_about_rules = role_lists.is_prose(text) and not re.search(r"(?i)\b(?:s?he|her|his|they)\b", text)
        if found and not is_about_rules and 0 < int(found["dice"]) <= 12:
            return " ".join(text[: found.end()][-60:].split()[-4:])
        return text if re.fullmatch(r"[1-6]", text) else ""

    def build(self, facts: Facts) -> Sheet:
        roles: list[Role] = []
        doubtful = dict(facts.all("doubtful")) if _CLEARLY_MARKED.key in facts else {}
        for each in facts.all("role"):
            if each in doubtful:
                facts.notes.append(doubtful[each])
                facts.doubts.append(f"{shortened(doubtful[each])} is only a note, and may be a role.")
            elif isinstance(each, Role):
                roles.append(each)
            elif roles and not roles[-1].dice:
                roles[-1] = replace(roles[-1], dice=each)
            else:
                facts.notes.append(f"Dice: {each}")
                facts.doubts.append(f"{each} dice belong to no role, and went to the notes.")
        if roles and not any(role.dice for role in roles):
            raise RolecallError(f"The role {shortened(roles[0].name)} needs its dice, as in “Gambler (3)”.")
        kept: dict[str, Role] = {}
        for role in roles:
            if not role.dice or kept.setdefault(fold(role.name), role) is not role:
                facts.notes.append(f"{role.name} ({role.dice})" if role.dice else role.name)
                cause = "is there twice" if role.dice else "has no dice"
                facts.doubts.append(f"{shortened(role.name)} {cause}, so it is only a note.")
        _check_roles(list(kept.values()), facts)
        vehicle, damage = facts.get("vehicle", ("", 0))
        sheet = Sheet(
            (),
            tuple(facts.all("tool")),
            vehicle,
            damage,
            abilities=tuple(facts.all(ABILITY)),
            conditions=tuple(facts.all(CONDITION)),
            party_vehicle="party vehicle" in facts,
            grown="grown" in facts,
        )
        return tidy(with_roles(sheet, tuple(kept.values())))

    def is_foe(self, sheet: Sheet) -> bool:
        return len(sheet.roles) == 1

    def may_be_foe(self, sheet: Sheet) -> bool:
        return 0 < sum(role.dice for role in sheet.roles) <= _FULL_SET // 2

    def write(self, sheet: Sheet) -> list[TypedField]:
        return writer.fields(sheet, self._roles)

    def from_foundry(self, actor: FoundryActor) -> list[tuple[str, str]] | None:
        return foundry.fields(actor)


def _with_details(role: Role, item: TypedRole) -> tuple[Role, list[str]]:
    """Returns the role with its state and note as typed, and a doubt for any dice that went unused."""
    notes, doubts = [role.note, item.note], [item.doubt] if item.doubt else []
    for flag in split(item.flags) + ([f"d{item.sides}"] if item.sides not in ("", "6") else []):
        if flagged := _with_flag(role, fold(flag)):
            role = flagged
            continue
        notes.append(flag)
        if re.search(r"\d", flag):
            doubts.append(f"{shortened(role.name)} is read as {role.dice} ordinary dice, without “{flag}”.")
    if RATING.search(item.note):
        doubts.append(f"The dice in {shortened(item.note)} are only a note on {shortened(role.name)}.")
    return replace(role, note=" ".join(filter(None, notes))), doubts


def _aside(text: str) -> list[ParsedFact]:
    """Returns a note of something that is listed beside roles, with a doubt if it is someone with dice."""
    someone = re.match("(?i)sidekick|shield", text) and RATING.search(text)
    unsure = [doubt(f"{shortened(text)} is only a note, and not a character of its own.")] if someone else []
    return [*leftover_note("", [text]), *unsure]


def _check_roles(roles: list[Role], facts: Facts) -> None:
    """Adds a doubt if the ratings look like several characters' roles, or like the numbers of a list."""
    dice = [role.dice for role in roles]
    restarts = any(dice[at] > dice[at - 1] for at in range(2, len(dice) - 1))
    if not dice:
        facts.doubts.append("No roles were found.")
    elif len(dice) > 8 or (restarts and sum(dice) > _MOST_DICE):
        facts.doubts.append(f"These {len(dice)} roles may belong to more than one character.")
    elif len(dice) > 2 and dice == list(range(1, len(dice) + 1)) and _CLEARLY_MARKED.key not in facts:
        facts.doubts.append("The roles are rated 1, 2, 3, which may be only the numbers of a list.")


def _with_flag(role: Role, flag: str) -> Role | None:
    """Returns the role with a detail such as "2 lost" applied, or None if the detail is not recognised."""
    if lost := re.fullmatch(r"([0-9]{1,2}) lost", flag):
        return replace(role, lost=int(lost[1]))
    match flag:
        case "tools lost":
            return replace(role, tools="lost")
        case "substitute tools":
            return replace(role, tools="substitute")
        case writer.LAST_DIE:
            return replace(role, last_die=True)
        case "tools required":
            return replace(role, tools_required=True)
        case "combat" | "non-combat":
            return replace(role, entry=replace(role.entry, combat=flag == "combat"))
    return None
