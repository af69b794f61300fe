"""Follows the labels that a game file has changed, which it gives as `was`."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from rolecall.dice.formulas import name_key
from rolecall.games.from_file.content import NamedNumber
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.sheet import Sheet
from rolecall.merge import cells
from rolecall.structs import replace

_MAPPINGS = ("numbers", "adjustments", "lost", "tallies", "texts")  # the fields of a sheet that go by label
_LISTS = ("choices", "picks", "gear")


class Renames:
    """`labels` has the present label for each former one that is not `reused` for something else."""

    def __init__(self, layout: Layout) -> None:
        fields = [each for kind in layout.numbers.values() for each in kind.values()]
        found = {old: each.label for each in (*fields, *layout.texts.values()) for old in each.was}
        in_use = {*layout.numbers["foe"], *layout.texts}
        self.labels = {old: new for old, new in found.items() if old not in in_use}
        self.reused = {old: new for old, new in found.items() if old in in_use}
        # The figures of entries, such as a jerkin's Armour, that the file renamed along with the sheet's.
        self._figures = {
            name_key(old): layout.traits[name_key(new)]
            for old, new in self.labels.items()
            if name_key(new) in layout.traits and name_key(old) not in layout.traits
        }

    def relabelled(self, sheet: Sheet) -> Sheet:
        if not self.labels:
            return sheet
        new = Sheet(**self.followed(asdict(sheet)))
        return sheet if new == sheet else new

    @property
    def keys(self) -> dict[str, str]:
        """The present key of each cell of a sheet, by its former one."""
        return {
            cells.under(name, old): cells.under(name, new)
            for name in _MAPPINGS
            for old, new in self.labels.items()
        }

    def followed(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Returns some or all of a sheet's fields, by name, under the present labels."""
        found, labels = dict(fields), self.labels
        for name in found.keys() & _MAPPINGS:
            found[name] = _renamed(found[name], labels)
        for name in found.keys() & _LISTS if self._figures else ():
            found[name] = tuple(map(self._line, found[name]))
        if advances := found.get("advances"):
            found["advances"] = tuple(replace(each, added=_renamed(each.added, labels)) for each in advances)
        if rolls := found.get("score_rolls"):
            swap = tuple(labels.get(each, each) for each in rolls.swap)
            found["score_rolls"] = replace(rolls, scores=_renamed(rolls.scores, labels), swap=swap)
        return found

    def _line(self, line: Any) -> Any:
        figures = tuple(
            NamedNumber(self._figures.get(name_key(each.name), each.name), each.amount)
            for each in line.entry.figures
        )
        return replace(line, entry=replace(line.entry, figures=figures))


def _renamed(values: Mapping[str, Any], labels: Mapping[str, str]) -> dict[str, Any]:
    """Moves each value to its present label, unless there is already something there."""
    found = dict(values)
    for old, new in labels.items():
        if old in found and not found.get(new):
            found[new] = found.pop(old)
    return found
