"""Reads and writes the lines of a typed list: gear, picks and attacks, each with its details in brackets."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from rolecall.dice.formulas import name_key
from rolecall.gamekit.parsing.attacks import parse_attack
from rolecall.gamekit.parsing.parser import Facts, ParsedFact, doubt
from rolecall.gamekit.parsing.tokens import (
    DICE,
    EntryIndex,
    Phrase,
    damage,
    masked,
    number,
    only_a_note_on,
    phrase,
    quote,
    same_damage,
    split,
    unplaced,
    unquote,
    written_damage,
)
from rolecall.games.from_file.content import Content, GearEntry, NamedNumber, PickEntry, Thing
from rolecall.games.from_file.rules.belongings import distinct, one_in_each_place
from rolecall.games.from_file.rules.fields import ATTACKS, ListField, NumberField
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.sheet import Carried, Picked, Sheet
from rolecall.structs import replace, with_fields
from rolecall.text import clauses, counted, fold, one_line, unused_name

OWN_ENTRY = "own"  # the detail of a thing that is not the pack's of that name, and so has only what is typed
_DICE_ALONE = re.compile(rf"(?i)(?=.*d[0-9%])({DICE})(?: (?:damage|dmg))?")
_TO_HIT = re.compile(r"(?i)([+−-][0-9]{1,3})(?: to hit)?")
_ANY_DICE = re.compile(rf"(?=\d*d\d){DICE}")
_BONUS = "bonus"  # the figure that such a detail as "+3" gives
_NO_ATTACK = ("no attack", "no attacks", "unarmed", "none")


def _loosely(words: str) -> str:
    """Returns a key under which "ignoring armour" and "ignores armor" are the same."""
    return " ".join(
        re.sub(r"(?:ing|es|e|s)$", "", each) for each in name_key(words).replace("our", "or").split()
    )


class LineReader:
    def __init__(self, book: Rulebook, content: Content) -> None:
        self._layout, self._has_fights = book.layout, book.fight is not None
        self._known = {label: EntryIndex(each.offered(content)) for label, each in book.layout.lists.items()}
        self._gear = EntryIndex(content.gear)
        words = (name for each in (*content.gear, *content.picks) for name in each.traits)
        self._traits = {_loosely(each): each for each in (*words, *book.layout.traits.values())}

    def thing(self, field: ListField, typed: str) -> list[ParsedFact]:
        """Reads `Sword ×2 (d8, quality 2 of 3) - notched`, or `Climbing d8`."""
        if '"' not in typed and (bare := re.fullmatch(rf"([^(]+?):? ((?:[+−-](?=\d))?{DICE})", typed)):
            is_detail = field.ranks or (
                _DICE_ALONE.fullmatch(bare[2]) and not self._known[field.label].get(typed)
            )
            typed = f"{bare[1]} ({bare[2]})" if is_detail else typed
        said = phrase(typed)
        entry = (
            OWN_ENTRY not in said.details and self._known[field.label].get(said.name)
        ) or field.own_entry(said.name)
        if isinstance(entry, GearEntry) and OWN_ENTRY in said.details:
            entry = replace(entry, quality=0)
        line: Carried | Picked = (
            Carried(entry, said.count) if isinstance(entry, GearEntry) else Picked(cast(PickEntry, entry))
        )
        unread = []
        for detail in (each for each in said.details if each != OWN_ENTRY):
            if (changed := self._with_detail(field, line, detail, OWN_ENTRY in said.details)) is None:
                unread.append(detail)
            line = changed or line
        line = replace(line, note=clauses(*unread, said.note))
        if field.kind == "choice":
            facts = [
                ParsedFact(f"choice {field.label}", line),  # so that a second one counts as a repeat
                ParsedFact("choice", line, "loose", many=True),
            ]
        else:
            facts = [ParsedFact(field.kind, line, many=True)]
        return facts + _doubts_about(said.name, unread)

    def _with_detail(self, field: ListField, line: Any, detail: str, is_own: bool) -> Any:
        """Returns the line with one more detail, or None if that means nothing."""
        key, entry = fold(detail), line.entry

        def having(**values: object) -> Any:
            return replace(line, entry=with_fields(entry, values))

        ranks = [field.rank_words(rank + 1).replace(" ", "") for rank in range(len(field.ranks))]
        if (rank := re.sub(r"^(?:1(?=d)|\+)", "", key.replace(" ", ""))) in ranks:
            return replace(line, rank=ranks.index(rank) + 1)
        if not field.ranks and (dice := _DICE_ALONE.fullmatch(detail)):
            return line if same_damage(entry.damage, dice[1]) else having(damage=damage(dice[1]))
        if said := re.fullmatch(r"(damage|text|worn on|changes|trait) (.+)", detail):
            name = {"worn on": "worn", "changes": "do", "trait": "traits"}.get(said[1], said[1])
            value = damage(said[2]) if name == "damage" else unquote(said[2])
            if is_own or name == "damage":
                return (
                    having(**{name: (*getattr(entry, name), value) if name in ("do", "traits") else value})
                    if hasattr(entry, name)
                    else None
                )
        if isinstance(line, Carried) and key in field.sizes:
            return having(slots=field.sizes[key])
        if isinstance(line, Carried) and (changed := _with_gear_detail(line, key)):
            return changed
        if figure := re.fullmatch(r"(.+) ([+−-]?[0-9]{1,4})|([+−-]?[0-9]{1,4}) (.+)", detail):
            label, amount = unquote(figure[1] or figure[4]), number(detail, figure[2] or figure[3], -9_999)
            if is_own or _loosely(label) in self._traits:
                label = label if is_own else self._traits[_loosely(label)]
                others = (each for each in entry.figures if each.name != label)
                return (
                    line
                    if entry.amount_of(name_key(label)) == amount
                    else having(figures=(*others, NamedNumber(label, amount)))
                )
        if bonus := _TO_HIT.fullmatch(detail):
            return having(figures=(*entry.figures, NamedNumber(_BONUS, number(detail, bonus[1], -999))))
        if trait := self._traits.get(_loosely(detail)):
            return line if trait in entry.traits else having(traits=(*entry.traits, trait))
        return None

    def weapons(self, text: str) -> list[ParsedFact]:
        """Reads a list of attacks under a label. One with no damage is the pack's gear of that name."""
        facts, plain = [], list[str]()  # those are read together, since "blast" may follow an attack
        for typed in split(text):
            said = phrase(typed)
            if OWN_ENTRY in said.details:
                line, *doubts = self.thing(self._layout.lists[ATTACKS], typed)
                facts += [*self.attacks(", ".join(plain)), replace(line, key="attack"), *doubts]
                plain.clear()
            elif (known := self._gear.get(said.name)) and known.damage and not re.search(r"\d", typed):
                facts.append(ParsedFact("gear", Carried(known), many=True))
            else:
                plain.append(typed)
        return facts + self.attacks(", ".join(plain))

    def attacks(self, text: str, ticks: Mapping[str, NumberField] | None = None) -> list[ParsedFact]:
        """Reads `hook (d8) or spit (d6, blast)`. What is no attack becomes a note."""
        facts: list[ParsedFact] = []
        for word in ticks or ():  # as in "dust (d6) detachment", with no comma
            text = re.sub(rf"(?i)(?<=[\w)]) (?={re.escape(word)}\.?$)", ", ", text)
        for typed in _alternatives(text):
            if tick := (ticks or {}).get(name_key(typed)):
                facts.append(ParsedFact(f"number {tick.label}", 1))
            elif (
                facts
                and facts[-1].key == "attack"
                and (more := self._with_detail(self._layout.lists[ATTACKS], facts[-1].value, typed, False))
                and not re.search(r"\d", typed)
            ):
                facts[-1] = replace(facts[-1], value=more)
            elif self._has_fights and (found := self._attack(typed)):
                facts += found
            elif fold(typed) not in _NO_ATTACK:
                facts += unplaced(typed)
        return facts

    def _attack(self, typed: str) -> list[ParsedFact]:
        bonus = re.search(
            r"(?<![^ (])[+−-][0-9]{1,3}(?: to hit)?(?= \(| \d*d\d|,|\)| ?$)",
            _ANY_DICE.sub(lambda found: "_" * len(found[0]), typed),
        )
        said = parse_attack(one_line(typed[: bonus.start()] + typed[bonus.end() :]) if bonus else typed)
        is_a_figure = re.fullmatch(r"\D+ [0-9]+|[0-9]+ \D+", typed)  # perhaps under a misspelt label
        if is_a_figure or not (said.damage and said.name):
            return []
        known, field = self._gear.get(said.name), self._layout.lists[ATTACKS]
        entry = PickEntry(
            name=said.name, listed_in=ATTACKS, damage=said.damage, traits=known.traits if known else ()
        )
        line, unread = Picked(entry), []
        for detail in (*said.details, *([bonus[0]] if bonus else ())):
            changed = None if _DICE_ALONE.fullmatch(detail) else self._with_detail(field, line, detail, False)
            unread += [] if changed else [detail]
            line = changed or line
        if trait := self._traits.get(_loosely(said.name)):  # as in "ranged d6"
            line = self._with_detail(field, line, trait, False)
        attack = ParsedFact("attack", replace(line, note=clauses(*unread)), many=True)
        return [*_doubts_about(said.name, unread), attack]

    def with_lines(self, sheet: Sheet, facts: Facts) -> Sheet:
        """Returns a sheet with the gear, picks and attacks that were read. Gear is not an attack twice."""
        gear = distinct(facts.all("gear"))
        armed = {(fold(each.name), each.entry.damage) for each in gear}
        attacks = [each for each in facts.all("attack") if (fold(each.name), each.entry.damage) not in armed]
        named: list[Picked] = []
        for each in attacks:
            name = unused_name(
                each.name, (other.name for other in (*named, *(e for e in gear if e.entry.damage)))
            )
            named.append(replace(each, entry=replace(each.entry, name=name), id=""))
        choices = {each.entry.listed_in: each for each in reversed(facts.all("choice"))}
        picks = distinct([*facts.all("picks"), *named])
        return replace(
            sheet, gear=one_in_each_place(gear), picks=picks, choices=tuple(choices.values())[::-1]
        )


def _doubts_about(name: str, unread: Iterable[str]) -> list[ParsedFact]:
    """Returns a doubt for each of a thing's unread details that has a figure in it."""
    return [doubt(only_a_note_on(name, each)) for each in unread if re.search(r"\d", each)]


def _with_gear_detail(line: Carried, key: str) -> Carried | None:
    entry = line.entry
    if slots := re.fullmatch(r"([0-9]{1,3}) slots?", key):
        return replace(line, entry=replace(entry, slots=int(slots[1])))
    if quality := re.fullmatch(r"quality ([0-9]{1,3})(?: ?(?:of|/) ?([0-9]{1,3}))?", key):
        most = int(quality[2] or max(entry.quality, int(quality[1])))
        return replace(line, entry=replace(entry, quality=most), wear=max(0, most - int(quality[1])))
    if price := re.fullmatch(r"price ([0-9]{1,6})", key):
        return replace(line, entry=replace(entry, price=int(price[1])))
    if key == "broken":
        return replace(line, entry=replace(entry, quality=entry.quality or 1), wear=entry.quality or 1)
    if key == "used up by its ability":
        return replace(line, entry=replace(entry, used_up=True))
    return replace(line, in_use=False) if key == "not in use" else None


def _alternatives(text: str) -> Iterator[str]:
    """Splits at commas, and at "or" or "and" outside brackets where that parts two attacks."""
    for item in split(text):
        hidden, start = masked(item, brackets=True), 0
        for joint in re.finditer(
            r"(?i)(?:(?<=[\d)]) |(?<=\)))(?:or|and|plus|&|/|\+) (?=[^\W\d_]{2}|\d [^\W\d_])| or (?=[^()]+\()",
            hidden,
        ):
            if re.search(r"\d|\)", item[start : joint.start()]):
                yield item[start : joint.start()]
                start = joint.end()
        yield re.sub(r"(?i)^(?:and|or) ", "", item[start:])


def written_line(field: ListField, line: Carried | Picked, known: EntryIndex[Thing]) -> str:
    """Returns a line as `LineReader.thing` reads it back."""
    entry = line.entry
    usual = known.get(entry.name) or field.own_entry(entry.name)
    if isinstance(entry, GearEntry) and isinstance(usual, GearEntry) and not known.get(entry.name):
        usual = replace(usual, damage=entry.damage, slots=entry.slots)  # which are written in any case
    is_own = field.label == ATTACKS or replace(entry, edited=(), listed_in=usual.listed_in) != usual
    details = [field.rank_words(line.rank)] if isinstance(line, Picked) and field.ranks else []
    if entry.damage:
        plain = written_damage(entry.damage)
        details.append(plain if _DICE_ALONE.fullmatch(plain) and not field.ranks else f"damage {plain}")
    if (
        field.label == ATTACKS
        and not (entry.figures or entry.text or line.note)
        and quote(entry.name) == entry.name
    ):
        is_own = not (
            _DICE_ALONE.fullmatch(details[0] if details else "")
            and not entry.traits
            and " or " not in entry.name
        )
    if is_own:
        details += [f"{quote(each.name)} {each.amount:+}" for each in entry.figures]
        details += [f"trait {quote(each)}" for each in entry.traits]
        details += [f"changes {quote(each)}" for each in getattr(entry, "do", ())]
    if isinstance(line, Carried):
        gear = line.entry
        if gear.slots != 1 and (is_own or not known.get(gear.name)):
            details.append(counted(gear.slots, "slot"))
        if is_own:
            details += [
                gear.worn and f"worn on {quote(gear.worn)}",
                f"price {gear.price}" if gear.price else "",
                "used up by its ability" if gear.used_up else "",
            ]
        details.append(
            f"quality {gear.quality - line.wear} of {gear.quality}"
            if line.wear or (is_own and gear.quality)
            else ""
        )
        details.append("" if line.in_use else "not in use")
    details += [entry.text and f"text {quote(entry.text)}", OWN_ENTRY] if is_own else []
    return str(Phrase(entry.name, getattr(line, "count", 1), tuple(details), line.note))
