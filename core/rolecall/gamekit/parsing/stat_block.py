"""The base parser for games whose sheets are runs of figures, such as `STR 12, DEX 14, HP 9`."""

import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import ClassVar

from rolecall.errors import RolecallError
from rolecall.fight.state import S
from rolecall.gamekit.parsing.attacks import attacks_in_a_sentence, could_be_an_attack, is_only_an_attack
from rolecall.gamekit.parsing.figure_pairs import Pair, pair_at
from rolecall.gamekit.parsing.parser import (
    BARE_LINE,
    Facts,
    Likelihood,
    LineBreak,
    ParsedFact,
    Reader,
    SheetParser,
    doubt,
)
from rolecall.gamekit.parsing.tokens import leftover_note, masked, unplaced
from rolecall.packs.rules import P
from rolecall.structs import replace
from rolecall.text import NUMBER_WORDS, fold

_NUMBER_WORD = re.compile(rf"(?i)(?:{'|'.join(NUMBER_WORDS)}|\w{{3,5}}teen|twenty)(?:-\w+|ish)?")
_CARRIES = re.compile(r"(?i)(?:s?he |they )?(?:carries|carrying|carry|owns|equipped with) (.+)")
_LEVEL = re.compile(
    r"(?i)\(?\b(?:(?:level|lvl|lv)\.? ?(\d{1,3})|(\d{1,3})(?:st|nd|rd|th)[ -](?:level|lvl))\b\)?"
)
_PERSONAL = re.compile(r"(?i)\b(?:an?|the|male|female)\b|[,.()]")
# Labels whose numbers are never a game's figures.
_HARMLESS = re.compile(r"(?i)(?:age|height|weight|page|chapter|born|year|date|version|part|room|p)\b")
_HOW_MANY_ARE_MET = re.compile(r"(?i)(?:number|no\.?|#) (?:appearing|encountered|enc\.?):? \S+ (?:\| )?")
_UNLIKELY_SCORE = 40
_ATTACK_KEYS = {"attack", "weapon", "no weapons"}  # of the facts that `attacks` gives


class StatBlockParser(SheetParser[S, P]):
    """Reads runs of labelled numbers and lines of attacks. A game supplies the labels and their readers."""

    scores: ClassVar[Collection[str]]  # the scores' codes, such as "STR"
    reach_mark: ClassVar[str]  # a pattern that marks a line with no label as an attack

    @abstractmethod
    def attacks(self, text: str) -> list[ParsedFact]:
        """Returns a fact for each attack in the text."""

    @abstractmethod
    def read_identity(self, words: Sequence[str], levelled: bool) -> list[ParsedFact]:
        """Returns the facts in words such as "Wooky Warrior", or none unless it knows every word.

        `levelled` is set if the line opened with a level, which makes an unknown class likely.
        """

    def figure_readers(self) -> dict[str, Reader]:
        """Returns entries for `readers` that read a labelled figure and any others after it on the line."""
        return {label: partial(self._read_labelled, label) for label in self.figures}

    def read_pair(self, label: str, value: str) -> list[ParsedFact]:
        """Returns the facts in one label and number, or none if the label is not a figure's."""
        reader = self.figures.get(fold(label))
        return reader(value) if reader else []

    def read_beside(self, label: str, number: str) -> list[ParsedFact]:
        """Returns the facts in a bare number in brackets after a figure, if the game knows what it is."""
        return []

    def read_line(self, text: str) -> list[ParsedFact]:
        if (met := _HOW_MANY_ARE_MET.match(text)) and (rest := self._read_run(text[met.end() :])):
            return [*leftover_note("", [met[0].strip(" ,;|")]), *rest]
        if facts := self._read_identity_line(text) or self._read_run(text):
            return facts
        label, _, value = text.rpartition(" ")
        if _NUMBER_WORD.fullmatch(value) and (reader := self.figures.get(fold(label))):
            return reader(value)  # raises for a line such as `Strength twelve-ish`
        if said := attacks_in_a_sentence(text):
            return [*(replace(f, evidence="loose") for f in self.attacks(said)), *leftover_note("", [text])]
        if carried := _CARRIES.fullmatch(text):
            return self.readers["gear"](carried[1])
        bad_score = text[:3] in self.scores and re.match(r" (?!(?i:tests?|checks?|saves?|or)\b)", text[3:])
        if bad_score or re.search(self.reach_mark, text):
            return self._read_remainder(text)
        if is_only_an_attack(text):
            return self._read_field(text) or [replace(f, evidence="loose") for f in self.attacks(text)]
        return []

    def _read_identity_line(self, text: str) -> list[ParsedFact]:
        """Reads a line such as `Wooky Warrior, level 1`."""
        if len(text) > 80:
            return []
        level = _LEVEL.search(text)
        words = _PERSONAL.sub(" ", _LEVEL.sub(" ", text, count=1)).replace("/", " / ").split()
        if not level and len(words) > 1 and words[-1].isdecimal() and 0 < int(words[-1]) < 100:
            facts = self.read_identity(words[:-1], False)
            facts += self.figures["level"](words[-1]) if any("class" in f.key for f in facts) else []
            facts = facts if any(fact.key == "level" for fact in facts) else []
        else:
            facts = self.read_identity(words, bool(level and not level.start())) if words else []
        if facts and level:
            return [*facts, *self.figures["level"](level[1] or level[2])]
        return [*(replace(fact, evidence="loose") for fact in facts), BARE_LINE] if facts else []

    def _read_labelled(self, label: str, text: str) -> list[ParsedFact]:
        if facts := self._read_run(f"{label}: {text}", labelled=True):
            return facts
        return self.attacks(text) if is_only_an_attack(text) else self.figures[label](text)

    def _read_run(self, text: str, labelled: bool = False) -> list[ParsedFact]:
        """Reads a line that starts with a figure, and every later figure in it. Prose gives no facts."""
        facts: list[ParsedFact] = []
        skipped, hidden, at, pairs = [], "", 0, 0
        while at < len(text):
            pair = pair_at(text, at)
            if pair and (found := self._read_pair_once(pair.label, pair.value)):
                facts += found + self._read_asides(pair)
                at, pairs = pair.end, pairs + 1
            elif pair and not facts and pair.label.isupper() and len(pair.label) <= 3:
                skipped.append(text[at : pair.end].strip(" ,;"))  # another game's figure, such as "AC 5"
                at = pair.end
            elif all(fact.evidence == "loose" for fact in facts) or (
                pairs == 1 and not labelled and _goes_on_as_prose(text, at)
            ):
                return []
            else:
                hidden = hidden or masked(text, brackets=True)
                following = self._next_figure.search(hidden, at + 1)
                end = following.start() if following else len(text)
                rest = text[at:end].strip(" ,;|")
                facts += self._read_remainder(rest) or _unread(rest)
                at = end
        return facts + [fact for each in skipped for fact in _unread(each)] if facts else []

    @cached_property
    def _read_pair_once(self) -> Callable[[str, str], list[ParsedFact]]:
        """`read_pair` with a cache, since a long roster has the same few thousand pairs over and over."""
        return lru_cache(maxsize=20_000)(self.read_pair)

    @cached_property
    def _label_pattern(self) -> str:
        return "(?i:" + "|".join(map(re.escape, sorted(self.figures, key=len, reverse=True))) + ")"

    @cached_property
    def _next_figure(self) -> re.Pattern[str]:
        """A pattern for a figure that clearly starts a new item of a run, and is not inside a sentence."""
        start = r"(?:(?<=[,;|•·] )|(?<=[\d).%] )(?=[A-Z])|(?<= )(?=[A-Z]{2}))"
        return re.compile(
            rf"{start}{self._label_pattern}[:= ]{{0,2}}[+−–-]?\d|(?<=[,;] )\d+ ?(?:HP|HD|AP|GC)\b"
        )

    def _read_asides(self, pair: Pair) -> list[ParsedFact]:
        """Reads the brackets beside a figure, which may hold other figures, its dice or a remark."""
        facts = []
        for aside in pair.asides:
            if found := [fact for fact in self._read_run(aside) if fact.evidence != "loose"]:
                facts += found
                continue
            if aside.isdecimal() and (found := self.read_beside(pair.label, aside)):
                facts += found
                continue
            facts += leftover_note(
                pair.label.upper() if len(pair.label) <= 3 else pair.label.title(), [aside]
            )
            if re.fullmatch(r"[1-9]\d*%?", aside):
                facts.append(
                    doubt(f"{pair.label} is read as {pair.value}, and not as the {aside} beside it.")
                )
        return facts

    def _read_field(self, text: str) -> list[ParsedFact]:
        """Reads a field that is not a figure, such as `Damage d6`, with or without its colon."""
        for field in (re.match(r"([^:]{1,30}): ?(.+)", text), re.match(r"([^\d]{1,30}?) (d?\d.*)", text)):
            if field and fold(field[1]) not in self.figures and (reader := self.readers.get(fold(field[1]))):
                return reader(field[2])
        return []

    def _read_remainder(self, text: str) -> list[ParsedFact]:
        """Reads what lies between figures: a field, an attack, or a bad figure, which raises."""
        if facts := self._read_field(text) or self._read_identity_line(text):
            return [fact for fact in facts if fact != BARE_LINE]
        word, _, value = text.partition(" ")
        is_label = (word.isupper() or word.endswith(":")) and not value.lower().startswith("test")
        if is_label and (reader := self.figures.get(fold(word.rstrip(":")))):
            return reader(value.split(",")[0])
        return self.attacks(text) if could_be_an_attack(text) or re.search(self.reach_mark, text) else []

    def continues(self, wrap: LineBreak) -> Likelihood:
        end, following = wrap.text[-60:], wrap.following[0]
        after_figure = re.search(r"\d[%)]*[,;]? (\D{1,30})$", end) if wrap.full else None
        if after_figure and (pair := pair_at(f"{after_figure[1]} {following}", 0)):
            is_own_skill = pair.value.endswith("%") and not wrap.before_label and pair.label[0].isupper()
            if fold(pair.label) in self.figures or is_own_skill:
                return "yes"
        if wrap.before_label:
            return "no"
        if (
            wrap.full
            and re.search(r"(?:,|and) \d+$", end)
            and re.match(r"(?:GC|HP|HD|XP)\b(?![: ]*\d)", following)
        ):
            return "yes"
        words = end.rstrip(":").split()
        ends_with_label = any(fold(" ".join(words[-count:])) in self.figures for count in (1, 2, 3))
        if not ends_with_label or re.search(r"(?:^|[a-z,;:] |\()\d+ ?[A-Z]{2}$", end):  # as in "3 HD"
            return "no"
        if fold(wrap.text).rstrip(":") in self.figures:
            return "yes" if re.fullmatch(r"[+−–-]?\d*d?\d\S*(?: \(.*\))?", following) else "no"
        is_cut = end.endswith(":") or (words[-1].isupper() and wrap.full)
        return "yes" if is_cut and re.match(r"[+−–-]?\d[\d/]*+%?(?:$|[ ,;.()])|\d?d\d", following) else "no"

    def is_stat_line(self, facts: Sequence[ParsedFact]) -> bool:
        return any(fact.key == "hp" or fact.is_hit_dice for fact in facts)

    def unused_figure(self, text: str, facts: Facts) -> str:
        short = len(text.split()) <= 5 and not _HARMLESS.match(text)
        if short and re.fullmatch(
            r"[^\d]{1,30}(?:: ?[+−–-]?\d+%?|\d%|\b\d*d\d+\)?)\.?|[A-Z]{2,3} ?\d+|[A-Z][a-z]+ \d+|[\d ,|%]+",
            text,
        ):
            return text
        if not _ATTACK_KEYS & facts.keys and (dice := re.search(r"(?:\S+ ){0,2}\(?\b\d*d\d+\S*", text)):
            return dice[0]  # or the default attack would be filled in, with nothing said
        for found in self._any_figure.finditer(text):
            pair = pair_at(found[0], 0)
            try:
                read = self.read_pair(pair.label, pair.value) if pair else []
            except RolecallError:
                return found[0]
            if pair is None or not read:
                continue
            # In a sentence, "HD 2" or "level 3" is more often about someone else.
            in_sentence = re.search(r"[a-z] $", text[max(0, found.start() - 2) : found.start()])
            missing, is_code = read[0].key not in facts, pair.label.isupper()
            if (missing and (is_code or not in_sentence or found[0][0].isdigit())) or (
                is_code and not in_sentence and facts.get(read[0].key) != read[0].value
            ):
                return found[0]
        return ""

    @cached_property
    def _any_figure(self) -> re.Pattern[str]:
        backward = r"(?:(?<=has )|(?<=[Oo]nly )|(?<=with )|^)\d{1,3}(?:d\d{1,2})? ?(?i:H[DP])\b"
        return re.compile(rf"\b{self._label_pattern}[:= ]{{0,2}}\d{{1,9}}%?|{backward}")

    def check_scores(self, scores: Mapping[str, int], facts: Facts) -> None:
        """Adds a doubt for each score that is too high to be likely, as when two numbers ran together."""
        high = [f"{code} {value}" for code, value in scores.items() if value > _UNLIKELY_SCORE]
        if high and not facts.exact:
            facts.doubts.append(f"{', '.join(high)} is far above the usual 3 to 18.")


def _goes_on_as_prose(text: str, at: int) -> bool:
    """Returns whether the words after a line's first figure make a sentence, as in "Level 3 is haunted"."""
    rest = text[at:]
    if not (rest[0].islower() and re.search(r"[\w%] $", text[:at][-2:])) or re.match(r"d\d|damage|dmg", rest):
        return False
    return len(rest.split()) > 3 or rest.endswith(".")


def _unread(text: str) -> list[ParsedFact]:
    """Does as `unplaced` does, but with no doubt about a number such as an age."""
    return leftover_note("", [text]) if _HARMLESS.match(text) else unplaced(text)
