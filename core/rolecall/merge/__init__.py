"""The one merge, of two versions with a common ancestor. Imports, fights and waiting edits all use it."""

from typing import Any

from rolecall.merge.changes import Answer, Change
from rolecall.merge.engine import Merge
from rolecall.merge.fields import Parts, Rule


def fight_merge(start: Any, end: Any, now: Any) -> Merge:
    """Returns the merge of a fight's changes, from `start` to `end`, into a sheet as it is `now`.

    Tallies add up even where both changed alike, since two fights can each cost three hit points.
    """
    return Merge(start, now, end, settle=_fight_wins, add_equal_tallies=True)


def edit_merge(before: Any, after: Any, now: Any, rule: Rule | None = None) -> Merge:
    """Returns the merge of a user's edit into a record that has changed since they saw it."""
    return Merge(before, now, after, rule or Parts(), settle=_edit_wins, add_equal_tallies=True)


def merge(start: Any, end: Any, now: Any) -> Any:
    """Returns the sheet as it is `now`, with the changes that a fight made from `start` to `end`."""
    return fight_merge(start, end, now).run().value


def _edit_wins(conflict: Change) -> Answer:
    return "both" if conflict.kind in ("tally", "text") else "theirs"


def _fight_wins(conflict: Change) -> Answer:
    """A fight never brings back an item that was removed from the roster's sheet meanwhile."""
    return "mine" if conflict.kind == "item" and not conflict.mine else _edit_wins(conflict)
