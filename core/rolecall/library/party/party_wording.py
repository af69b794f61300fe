"""Words for a group of characters, and for what they were given."""

from collections.abc import Mapping, Sequence

from rolecall.journal import links
from rolecall.journal.pages import EventKind, JournalEvent
from rolecall.model import Character

_MOST_REASONS = 4


def names(group: Sequence[links.Named]) -> str:
    """Returns the group's names as in a sentence. Most of a crowd is only counted."""
    return links.plain(links.to_each(group))


def has_player_character(group: Sequence[Character]) -> bool:
    return any(each.kind == "pc" for each in group)


def left_out(refused: Mapping[str, Sequence[Character]]) -> list[str]:
    """Returns a sentence for each reason why some characters were skipped."""
    lines = [f"{names(group)}: {reason[:1].lower()}{reason[1:]}" for reason, group in refused.items()]
    more = sum(map(len, list(refused.values())[_MOST_REASONS:]))
    return lines[:_MOST_REASONS] + ([f"{more:,} more were skipped."] if more > 0 else [])


def award_event(
    kind: EventKind, group: Sequence[Character], what: str, why: str, tail: str = ""
) -> JournalEvent:
    """Returns the event in which each of a group did `what`, such as "got 2 XP". `tail` follows "each"."""
    words = [what, "each" if len(group) > 1 else "", tail]
    return JournalEvent(kind=kind, who=links.to_each(group), what=" ".join(filter(None, words)), why=why)
