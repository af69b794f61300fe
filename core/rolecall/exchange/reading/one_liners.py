"""Recognises a line that gives a name and then figures, such as `Reek – HD 6` or `Tam: Chef (4), Spy (3)`."""

import re
from itertools import islice

from msgspec import Struct

from rolecall.exchange.reading import names
from rolecall.exchange.reading.drafts import ParsedLine, SheetParsers
from rolecall.gamekit.parsing.parser import DOUBT, NOTE

_AFTER_A_NAME = re.compile(r": | ?[–—] ?| - | \| |[,.] | (?=\()| (?=[A-Z]{2}|Hit |Clich|Roles|\d+ ?H[DP])")
_FIGURE_FIRST = re.compile(r"(HD ?\d+|\d+ ?HD) ([A-Z][a-z][^\d,;:]{1,40})")
_NOT_A_NAME = re.compile(r"\(\d|\d\)|[a-z]{4}[.!?] |\([^)]*$|^\d+$|\b(?:of|an?|to|than|under|over)$")
_IN_A_SENTENCE = re.compile(r"(?i)\b(?:with|by|has|have|is|are|summons?|if|when|as|an?|gains?|becomes?)\b")


class OneLiner(Struct, frozen=True):
    """A name, and the rest of its line as parsed. `sums_up` is set if the rest could be a whole sheet."""

    name: str
    rest: ParsedLine
    sums_up: bool

    @property
    def is_list(self) -> bool:
        """Whether the rest is only a list, so that the name could be a label or part of its first item."""
        return not self.rest.has_figure

    @property
    def has_several_items(self) -> bool:
        return len(self.rest.firm_facts) > 1


def one_liner(parsers: SheetParsers, whole: ParsedLine) -> OneLiner | None:
    """Returns the name that a parsed line opens with and the figures after it, or None."""
    if (first := _FIGURE_FIRST.fullmatch(whole.text)) and names.is_name_like(first[2]):
        rest = parsers.read_line(first[1])
        if (
            sums_up(parsers, rest)
            and not parsers.read_line(first[2]).facts
            and not parsers.knows_label(first[2])
        ):
            return OneLiner(first[2], rest, True)
    if _is_field_as_a_whole(parsers, whole):
        return None
    text, best = whole.text, None
    for mark in islice(_AFTER_A_NAME.finditer(text, 1, 100), 6):
        name, after = text[: mark.start()], text[mark.end() :]
        if not _could_be_a_name(name):
            break
        is_all_in_brackets = re.fullmatch(r"\([^()]*\)\.?", after)
        if bracket := re.match(r"\(((?:[^()]|\([^()]*+\))*+)\)[.:]?", after):
            after = f"{bracket[1]}, {after[bracket.end() :]}".strip(", ")
        rest = parsers.read_line(after)
        found = OneLiner(name, rest, sums_up(parsers, rest))
        if not found.is_list:
            telling = sum(fact.evidence == "telling" for fact in rest.all_facts)
            if found.sums_up or telling > 1 or mark[0] == ": ":
                return found
        elif found.sums_up and (rest.is_field or parsers.requested_game) and not after[0].isdigit():
            if parsers.split_label(after)[0]:
                return found
            is_set_off = (
                found.has_several_items
                and (is_all_in_brackets or (mark[0] == ". " and len(name) > 4))
                and names.is_name_like(name)
            )
            best = best or (found if is_set_off or mark[0].strip() in (":", "–", "—", "-") else None)
    return best


def sums_up(parsers: SheetParsers, parsed: ParsedLine) -> bool:
    """Returns whether some game finds enough in the line for it to be someone's whole sheet."""
    return any(parsers.by_game[game].is_stat_line(facts) for game, facts in parsed.facts.items())


def _is_field_as_a_whole(parsers: SheetParsers, whole: ParsedLine) -> bool:
    keys = {fact.key for fact in whole.all_facts}
    if (NOTE in keys and keys <= {NOTE, DOUBT}) or parsers.split_label(whole.text)[0]:
        return True
    if whole.problems and parsers.is_figure_label(whole.text[:20].partition(" ")[0]):
        return True
    return any(
        (fact.evidence != "loose" and not fact.many)
        or (fact.evidence == "telling" and not parsers.by_game[game].is_stat_line([fact]))
        for game, facts in whole.facts.items()
        for fact in facts
    )


def _could_be_a_name(text: str) -> bool:
    if _NOT_A_NAME.search(text):
        return False
    if names.is_name_like(text):
        return len(text.split()) <= 10
    return len(text.split()) <= 4 and not _IN_A_SENTENCE.search(text)
