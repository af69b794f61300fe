"""Merges a pack from a file or a workbook into the library's copy of it."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection

from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import packs
from rolecall.library.library import Library
from rolecall.library.merging.records import PACK
from rolecall.merge.changes import Answer, Change, Path
from rolecall.merge.engine import Merge
from rolecall.packs.cells import write_cell
from rolecall.packs.layers import Pack, layered
from rolecall.packs.schema import fields_of
from rolecall.structs import differences, replace
from rolecall.text import one_line

Effect = Literal["change", "removal", "addition"]
_EFFECTS: tuple[Effect, ...] = ("change", "removal", "addition")  # with what needs a look first


class PackDifference(Struct, frozen=True):
    """One way in which the file's pack differs from the library's, and whether it is `taken`."""

    path: Path
    effect: Effect
    words: str
    values: str  # for a changed entry, each field as the library has it and as the file does
    taken: bool


def stored_copy(library: Library, pack: Pack) -> Pack | None:
    """Returns the library's pack with this one's id, even from the trash, or None if none can be read."""
    with library.read() as connection:
        return _stored(connection, pack.id)


def compared(catalogue: Catalogue, mine: Pack, theirs: Pack) -> list[PackDifference]:
    """Returns the differences. Only additions start as taken, so that nothing is lost unless it is chosen."""
    merge, content = _merge(mine, theirs), layered(catalogue[mine.game].shipped, [mine, theirs])
    changes, found = merge.run().changes, []
    for change in (each for each in changes if each.kind != "order"):
        if change.path[0] == "content":  # packs of just this entry are far quicker to compare
            blank = replace(mine, content=catalogue[mine.game].content_type())
            sides = (each if change.kind == "item" else (each,) for each in (change.mine, change.theirs))
            old, new = (blank.with_entries(change.path[1], each) for each in sides)
        else:
            old, new = mine, merge.run({e.path: "mine" for e in changes if e is not change}).value
        effect, words = _effect(change), "; ".join(PACK.differences(catalogue, old, new))
        values = _values(catalogue, mine, change, content)
        found.append(PackDifference(change.path, effect, words, values, effect == "addition"))
    return sorted(found, key=lambda each: _EFFECTS.index(each.effect))


def merged(mine: Pack, theirs: Pack, taken: Mapping[Path, bool]) -> Pack:
    """Returns my pack with the differences that are `taken`, and with any addition that is not refused."""
    merge = _merge(mine, theirs)
    answers: dict[Path, Answer] = {
        each.path: "theirs" if taken.get(each.path, _effect(each) == "addition") else "mine"
        for each in merge.run().changes
    }
    pack: Pack = merge.run(answers).value
    return pack


def store(library: Library, theirs: Pack, taken: Mapping[Path, bool]) -> None:
    """Merges a pack into the library's copy as that now is, or adds it. One in the trash comes back."""
    with library.write(f"Import pack {theirs.name}") as write:
        mine = _stored(write.connection, theirs.id)
        packs.put(write, merged(mine, theirs, taken) if mine else theirs)


def _stored(connection: Connection, pack_id: str) -> Pack | None:
    found: Pack | None = PACK.stored(connection, pack_id)[0]
    return found


def _merge(mine: Pack, theirs: Pack) -> Merge:
    """A pack file names no ancestor. With mine in its place, every difference is a change to take or not."""
    return Merge(mine, mine, theirs, PACK.rule)


def _effect(change: Change) -> Effect:
    if change.kind != "item":
        return "change"
    return "removal" if change.mine else "addition"


def _values(catalogue: Catalogue, pack: Pack, change: Change, content: Any) -> str:
    """Returns the fields of a changed entry, such as "Bonus: 2 → 1". A chart has too many figures."""
    schema = catalogue[pack.game].schema
    if change.kind != "choice" or change.path[0] != "content" or change.path[1] in schema.grids:
        return ""
    kind: type[Struct] = type(change.mine)
    changed, parts = differences(change.mine, change.theirs), []
    for field in (each for each in fields_of(kind) if each.name in changed):
        cells = (write_cell(each, field, schema, content) for each in (change.mine, change.theirs))
        old, new = (one_line(each) or "nothing" for each in cells)
        parts.append(f"{schema.rule(kind, field.name).title}: {old} → {new}")
    return "; ".join(parts)
