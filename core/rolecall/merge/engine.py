"""Merges two versions of a struct, field by field, by the rules that its fields declare."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from rolecall.merge import cells, lists, rivals, text
from rolecall.merge.changes import ABSENT, Answer, Change, Merged, Path, Place
from rolecall.merge.fields import (
    Chosen,
    Gauged,
    Listed,
    ListItem,
    Parts,
    Prose,
    Rule,
    Summed,
    Unseen,
    declared,
)
from rolecall.structs import replace, with_fields


def keep_mine(_: Change) -> Answer:
    return "mine"


@dataclass(frozen=True)
class Merge:
    """Two versions and their common ancestor, `base`, which is ABSENT if it is not known.

    `settle` answers each conflict that has no answer yet. Without an ancestor, whatever only one side has is
    kept, and every other difference is a conflict. So is a difference at a key that is `contested`.

    `separate` says, of the key of a tally or gauge, whether the two sides' changes are known to be different
    events. Those can be added up, even where they are equal.
    """

    base: Any
    mine: Any
    theirs: Any
    rule: Rule = Parts()  # noqa: RUF009 (it is frozen)
    settle: Callable[[Change], Answer] = keep_mine
    separate: Callable[[str], bool] | None = None
    contested: Collection[str] = ()

    def run(self, answers: Mapping[Path, Answer] | None = None) -> Merged:
        """Returns my version with their changes. The answer "mine" leaves one of them out."""
        walk = _Walk(self, answers or {})
        return Merged(walk.value((), self.rule, self.base, self.mine, self.theirs), walk.changes)


class _Walk:
    """One run of a merge, which collects the changes as it goes."""

    def __init__(self, merge: Merge, answers: Mapping[Path, Answer]) -> None:
        self._merge, self._answers = merge, answers
        self._contested = {each for key in merge.contested for each in cells.outwards(key)}
        self.changes: list[Change] = []

    def value(self, path: Path, rule: Rule, base: Any, mine: Any, theirs: Any) -> Any:
        contested = self._is_contested(path)
        if (theirs == base and not contested) or (theirs == mine and not self._merge.separate):
            return mine
        if type(mine) is type(theirs) and (base is ABSENT or type(base) is type(mine)):
            match rule:
                case Parts() if isinstance(mine, Struct):
                    return self._struct(path, rule, base, mine, theirs)
                case Parts() if isinstance(mine, dict):
                    return self._dict(path, rule, base, mine, theirs)
                case Listed():
                    return self._list(path, rule, () if base is ABSENT else base, mine, theirs)
                case Prose():
                    return self._text(path, ABSENT if contested else base, mine, theirs)
                case Summed() | Gauged() if contested or mine != base:
                    return self._number(path, rule, base, mine, theirs, ())
        if theirs == mine:
            return mine
        return self._decide(Change(path, "choice", base, mine, theirs, contested or mine != base))

    def _is_contested(self, path: Path) -> bool:
        """Returns whether both sides wrote the cell at this path, or one inside it."""
        return bool(self._contested) and (not path or cells.key_of(path) in self._contested)

    def _number(
        self, path: Path, rule: Summed | Gauged, base: Any, mine: int, theirs: int, steps: Sequence[int]
    ) -> Any:
        """Merges a tally or a gauge that both sides have changed."""
        is_tally = isinstance(rule, Summed)
        separate = bool(self._merge.separate and self._merge.separate(cells.key_of(path)))
        if mine == theirs and not (separate or (is_tally and self._merge.separate)):
            return mine
        both: Any = ABSENT
        if (is_tally or separate) and base not in (ABSENT, mine, theirs):
            if not steps:
                both = mine + theirs - base
            elif {base, mine, theirs} <= set(steps):
                at = steps.index(mine) + steps.index(theirs) - steps.index(base)
                both = steps[min(max(at, 0), len(steps) - 1)]
        return self._decide(Change(path, "tally" if is_tally else "gauge", base, mine, theirs, True, both))

    def _decide(self, change: Change) -> Any:
        """Records a change with its answer, and returns the value that the answer picks."""
        answer = self._answers.get(change.path)
        if answer not in (*change.answers, "base"):
            answer = self._merge.settle(change) if change.conflict else "theirs"
        if answer == "base" and change.base is ABSENT and self._merge.base is ABSENT:
            answer = "mine"
        if answer == "both" and change.both is ABSENT:
            answer = "theirs"
        self.changes.append(replace(change, answer=answer))
        return getattr(change, answer)

    def _struct(self, path: Path, rule: Parts, base: Any, mine: Any, theirs: Any) -> Any:
        base, mine, theirs = self._without_rivals(path, base, mine, theirs)
        fields = {}
        for name, own in declared(mine).items():
            old, my, their = getattr(base, name, ABSENT), getattr(mine, name), getattr(theirs, name)
            if isinstance(own, Gauged) and own.steps and old not in (my, their):
                steps = own.steps(mine) or own.steps(theirs)
                fields[name] = self._number((*path, name), own, old, my, their, steps)
            elif isinstance(own, Unseen):
                fields[name] = _unseen(own, fields, name, mine, theirs)
            elif name == "id" and isinstance(mine, ListItem):  # nobody sees an id, so it is no question
                fields[name] = their if my == old else my if their == old else min(my, their)
            else:
                fields[name] = self.value((*path, name), rule.of(name) or own, old, my, their)
        merged = with_fields(mine, fields)
        if isinstance(mine, ListItem) and lists.name_of(mine) != lists.name_of(theirs):
            named = theirs if lists.name_of(merged) == lists.name_of(theirs) else mine
            merged = with_fields(merged, {"id": named.id})  # it may have been made from the name
        merged = lists.without_misfits(merged, mine, theirs)
        return lists.following_renames(merged, mine, theirs)

    def _without_rivals(self, path: Path, base: Any, mine: Any, theirs: Any) -> tuple[Any, Any, Any]:
        """Decides each event that both sides played out, and returns three versions that agree about it."""
        for name, rule in declared(mine).items():
            if isinstance(rule, Listed) and (found := rivals.between(name, rule, base, mine, theirs)):
                self._decide(Change((*path, name, found.place), "item", (), found.mine, found.theirs, True))
                chosen = {"base": base, "theirs": theirs}.get(self.changes[-1].answer, mine)
                chosen = mine if chosen is ABSENT else chosen
                base, mine, theirs = (found.as_in(chosen, each) for each in (base, mine, theirs))
        return base, mine, theirs

    def _dict(self, path: Path, rule: Parts, base: Any, mine: Any, theirs: Any) -> Any:
        """Two values that were added under one key have nothing in common, so they are one choice."""
        merged, old = {}, {} if base is ABSENT else base
        for key in mine | theirs:
            inner = (rule.of(key) if base is ABSENT or key in old else None) or Chosen()
            value = self.value((*path, key), inner, *(each.get(key, ABSENT) for each in (old, mine, theirs)))
            if value is not ABSENT:
                merged[key] = value
        return merged

    def _text(self, path: Path, base: Any, mine: str, theirs: str) -> str:
        if base is ABSENT:
            if theirs in mine:
                return mine
            if mine not in theirs:
                whole = text.lines(mine), text.lines(theirs)
                return "\n".join(self._decide(Change(path, "text", [], *whole, True, text.union(*whole))))
            base = mine
        return "\n".join(self._passages(path, text.passages(base, mine, theirs)))

    def _passages(self, path: Path, passages: Iterable[text.Passage], divide: bool = True) -> list[str]:
        merged: list[str] = []
        for number, each in enumerate(passages):
            here = (*path, number)
            if each.merged == each.mine:
                merged += each.mine
            elif each.merged is not None:
                merged += self._decide(Change(here, "text", each.base, each.mine, each.merged, False))
            elif divide and (sentences := text.sentences(each)):
                merged += text.joined(self._passages(here, sentences, divide=False))
            else:
                both = text.union(each.mine, each.theirs)
                merged += self._decide(Change(here, "text", each.base, each.mine, each.theirs, True, both))
        return merged

    def _list(self, path: Path, rule: Listed, base: Any, mine: Any, theirs: Any) -> Any:
        old = lists.placed(base, rule)
        my, their = lists.matched(old, mine, rule), lists.matched(old, theirs, rule)
        if rule.chosen_together and old.keys() != my.keys() != their.keys() != old.keys():
            return self.value(path, Chosen(), base, mine, theirs)
        kept = self._earlier_items(path, rule, old, my, their) | self._added_items(path, rule, my, their)
        base_order, my_order, order = (
            [place for place in side if place in old and place in my and place in their]
            for side in (old, my, their)
        )
        if order in (base_order, my_order):
            order = my_order
        else:
            order = self._decide(Change(path, "order", base_order, my_order, order, my_order != base_order))
        if kept.keys() == my.keys() and order == my_order:
            places = list(my)
        else:
            places = lists.in_order(order, kept, my, their)
        items = [kept[place] for place in dict.fromkeys([*places, *kept])]
        clashes = rule.unique_names and tuple(items) not in (mine, theirs)
        return tuple(lists.with_unique_names(items, rule.carried) if clashes else items)

    def _earlier_items(
        self, path: Path, rule: Listed, old: lists.Items, my: lists.Items, their: lists.Items
    ) -> lists.Items:
        """Returns what becomes of the ancestor's items. To remove one that the other edited is a conflict."""
        kept = {}
        for place, item in old.items():
            if place in my and place in their:
                inner = Chosen() if rule.whole else Parts()
                kept[place] = self.value((*path, place), inner, item, my[place], their[place])
                continue
            left, theirs = ((side[place],) if place in side else () for side in (my, their))
            contested = self._is_contested((*path, place))
            if theirs != left and (contested or theirs != (item,)):
                conflict = contested or left != (item,)
                left = self._decide(Change((*path, place), "item", (item,), left, theirs, conflict))
            if left:
                kept[place] = left[0]
        return kept

    def _added_items(self, path: Path, rule: Listed, my: lists.Items, their: lists.Items) -> lists.Items:
        """Returns the added items. Those of one identity and name, as a level's gains are, go as one."""
        groups: dict[Place, tuple[list[Any], list[Any]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate((my, their)):
            for place, item in items.items():
                if place.added:
                    groups[replace(place, repeat=0)][side].append(item)
        kept: lists.Items = {}
        for place, (left, theirs) in groups.items():
            if theirs and theirs != left:
                repeatable = left and isinstance(left[0], ListItem) and not rule.chosen_together
                both = (*left, *theirs) if repeatable else ABSENT
                left = self._decide(
                    Change((*path, place), "item", (), (*left,), (*theirs,), bool(left), both)
                )
            kept |= {replace(place, repeat=repeat): item for repeat, item in enumerate(left)}
        return kept


def _unseen(rule: Unseen, merged: Mapping[str, Any], name: str, mine: Any, theirs: Any) -> Any:
    """Returns the value of a field that nobody sees, given the `merged` fields before it."""
    my, their = getattr(mine, name), getattr(theirs, name)
    if not rule.follows:
        return my if my == their else tuple(sorted({*my, *their}))
    sides = [each for each in (mine, theirs) if getattr(each, rule.follows) == merged[rule.follows]]
    return next(filter(None, (getattr(each, name) for each in sides)), getattr(sides[0], name))
