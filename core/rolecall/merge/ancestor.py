"""Rebuilds the ancestor of two versions from which cells each side has written.

A file that comes by way of a third person may descend from a version that never came here. It still names
the version that last wrote each of its cells, and so shows which of those writes are news.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from rolecall.merge import cells
from rolecall.merge.cells import NO_CELL, ORDER, Cell
from rolecall.merge.changes import ABSENT
from rolecall.merge.fields import Gauged, Listed, Prose, Rule, Summed
from rolecall.merge.writers import MergeSide


class RebuiltAncestor:
    """The `base` for a merge of two versions, with the keys that are `contested`, since both wrote them.

    `held` returns the latest common version that the library has, or ABSENT. Only text needs it, to be merged
    passage by passage. `outranks` says whose write of a gauge wins unasked: "mine", "theirs" or "".
    Where each side has seen the other's value and kept its own, `theirs_leads` decides between them.
    """

    def __init__(
        self,
        rule: Rule,
        versions: tuple[Any, Any],
        sides: tuple[MergeSide, MergeSide],
        held: Callable[[], Any],
        outranks: Callable[[str], str],
        theirs_leads: bool,
    ) -> None:
        self._rule, (self._mine, self._theirs) = rule, sides
        self._find_held, self._outranks, self._theirs_leads = held, outranks, theirs_leads
        self.contested: set[str] = set()
        self.base = self._value("", rule, *versions)

    @cached_property
    def _held(self) -> Any:
        return self._find_held()

    def _value(self, key: str, rule: Rule, mine: Any, theirs: Any, is_line: bool = False) -> Any:
        if mine == theirs:
            return mine
        if mine is ABSENT:
            return self._lone(key, rule, theirs, self._theirs)
        if theirs is ABSENT:
            return self._lone(key, rule, mine, self._mine)
        my, their = cells.inside(rule, mine), cells.inside(rule, theirs)
        if my is None or their is None or type(mine) is not type(theirs):
            return self._whole(key, rule, mine, theirs, is_line)
        holds_lines = isinstance(rule, Listed)
        order = self._order(key, my, their) if holds_lines else my | their
        parts = {}
        for step, (inner, _) in order.items():
            versions = my.get(step, NO_CELL)[1], their.get(step, NO_CELL)[1]
            parts[step] = self._value(cells.under(key, step), inner, *versions, holds_lines)
        return cells.rebuilt(rule, mine, parts)

    def _order(self, key: str, my: dict[str, Cell], their: dict[str, Cell]) -> dict[str, Cell]:
        """Returns the lines in the order of the side that did not rearrange them."""
        return my | their if self._theirs.wrote(cells.under(key, ORDER)) else their | my

    def _lone(self, key: str, rule: Rule, value: Any, holder: MergeSide) -> Any:
        """What only one side has was added by it, or else removed by the other."""
        if holder.wrote(key):
            return ABSENT
        inner = (cells.find(rule, value, each[len(key) + 1 :])[0] for each in holder.wrote_within(key))
        if any(not isinstance(each, Gauged) for each in inner):
            self.contested.add(key)
        return value

    def _whole(self, key: str, rule: Rule, mine: Any, theirs: Any, is_line: bool) -> Any:
        """Returns the ancestor of an undivided value. A line can be ABSENT from it, and a field can't."""
        i_wrote, they_wrote = (
            side.wrote(key) or bool(side.wrote_within(key)) for side in (self._mine, self._theirs)
        )
        if i_wrote and they_wrote and isinstance(rule, Gauged) and (winner := self._outranks(key)):
            i_wrote, they_wrote = winner == "mine", winner == "theirs"
        if isinstance(rule, Summed):  # its changes are counted, whoever wrote it
            i_wrote = they_wrote = False
        if not (i_wrote and they_wrote):
            return mine if they_wrote or (self._theirs_leads and not i_wrote) else theirs
        old = cells.find(self._rule, self._held, key)[1]
        if old is ABSENT or not isinstance(rule, Prose):
            self.contested.add(key)
        return mine if old is ABSENT and not is_line else old
