"""The one merge, of two versions with a common ancestor. Imports, fights and waiting edits all use it."""

from collections.abc import Callable, Collection
from typing import Any

from rolecall.merge.cells import find, key_of
from rolecall.merge.changes import ABSENT, Answer, Change
from rolecall.merge.engine import Merge
from rolecall.merge.fields import Parts, Rule


def fight_merge(
    start: Any, end: Any, now: Any, from_other_fight: Callable[[str], bool], tracked: Collection[str] = ()
) -> Merge:
    """Returns the merge of a fight's changes, from `start` to `end`, into a sheet as it is `now`.

    The fight's gauges outrank the sheet's, since a player may have marked the same blows. They add up only
    at a key that was changed `from_other_fight`, since two fights can each cost three hit points. `tracked`
    has the keys of the gauges that the fight moved, which may have ended where they began.
    """

    def settle(conflict: Change) -> Answer:
        if conflict.kind == "item" and not conflict.mine:
            return "mine"  # a fight never brings back what was removed from the roster's sheet meanwhile
        if conflict.kind == "tally" and conflict.mine == conflict.theirs:
            return "both" if from_other_fight(key_of(conflict.path)) else "mine"
        return _edit_wins(conflict)

    contested = [
        key
        for key in tracked
        if find(Parts(), now, key) != find(Parts(), start, key) and find(Parts(), now, key)[1] is not ABSENT
    ]
    return Merge(start, now, end, settle=settle, separate=from_other_fight, contested=contested)


def edit_merge(before: Any, after: Any, now: Any, rule: Rule | None = None) -> Merge:
    """Returns the merge of a user's edit into a record that has changed since they saw it."""
    return Merge(before, now, after, rule or Parts(), settle=_edit_wins, separate=lambda _: True)


def _edit_wins(conflict: Change) -> Answer:
    return "both" if conflict.kind in ("tally", "gauge", "text") else "theirs"
