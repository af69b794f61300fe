"""The game files of one import, each set against the library's copy."""

from collections.abc import Iterable

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange import game_file
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import game_files
from rolecall.library.library import Library
from rolecall.merge.engine import Merge
from rolecall.merge.fields import Prose
from rolecall.model import GameFile, new_id
from rolecall.structs import replace
from rolecall.text import counted

_MOST_TOLD = 8  # characters whom a changed game's remark names


class ArrivingGames(Struct):
    """`files` are what to store, `found` the library's copies as the plan saw them, and `remarks` say why."""

    files: dict[str, GameFile] = {}
    found: dict[str, GameFile | None] = {}
    remarks: list[str] = []

    @property
    def overwrites(self) -> bool:
        return any(self.found.get(key) for key in self.files)


def arriving(library: Library, sent: Iterable[GameFile], replacing: bool) -> ArrivingGames:
    """Works out what becomes of some game files, which `game_file.placed` has given their ids here."""
    plan = ArrivingGames()
    for theirs in sent:
        known = library.games.with_files(plan.files.values())
        mine = known.files.get(theirs.id)
        plan.found[theirs.id] = library.games.files.get(theirs.id)
        if mine is None and theirs.id in known:
            plan.remarks.append(f"{theirs.name} comes with Rolecall already.")
        elif mine is None:
            plan.files[theirs.id] = theirs
            plan.remarks.append(f"Adds the game {theirs.name}, with the id {theirs.id}.")
        elif theirs.id not in library.games and game_file.placed(known, theirs).id != theirs.id:
            raise RolecallError(
                f"Two different games have the id {theirs.id}. Import their files one at a time."
            )
        else:
            _settle(library, plan, known, mine, theirs, replacing)
    return plan


def _settle(
    library: Library, plan: ArrivingGames, known: Catalogue, mine: GameFile, theirs: GameFile, replacing: bool
) -> None:
    has_theirs, has_mine = (
        set(theirs.versions[-1:]) <= set(mine.versions),
        set(mine.versions[-1:]) <= set(theirs.versions),
    )
    is_same = theirs.text in (mine.text, theirs.partial and game_file.players_copy(mine).text)
    is_older = has_theirs and not (has_mine and len(theirs.versions) >= len(mine.versions))
    if is_same or (theirs.partial and not mine.partial and has_theirs):
        return
    if is_older and not replacing:
        plan.remarks.append(f"Keeps the game {mine.name} as it is, since the file's copy is older.")
        return
    if theirs.partial and not mine.partial:
        new = None  # it would take away whatever only the whole one has
    elif has_mine:
        new = theirs
    elif replacing:
        new = replace(game_file.revised(mine, theirs.text), partial=theirs.partial)
    else:
        new = _merged(library, mine, theirs)
    if new:
        plan.files[mine.id] = new
        changes = game_files.consequences(library, new)
        told = [f"{name}: {'; '.join(lines)}." for name, lines in changes[:_MOST_TOLD]]
        more = (
            [f"{counted(len(changes) - _MOST_TOLD, 'other')} will change too."]
            if changes[_MOST_TOLD:]
            else []
        )
        plan.remarks += [f"Updates the game {mine.name}.", *told, *more]
    elif all(each.text != theirs.text for each in known.files.values()):
        spare = game_file.as_new(known, replace(theirs, versions=(new_id(),)))
        plan.files[spare.id] = spare
        plan.remarks.append(
            f"The game {mine.name} differs there, and stays as it is here. Theirs is kept as {spare.name}."
        )


def _merged(library: Library, mine: GameFile, theirs: GameFile) -> GameFile | None:
    """Returns a game with both sides' edits, or None if they clash or no longer make a valid game."""
    from rolecall.games.from_file.checking import checked_game

    with library.read() as connection:
        former = game_files.former_versions(connection, mine.id)
    shared = (
        each
        for each in former
        if each.partial == theirs.partial and set(each.versions[-1:]) & set(theirs.versions)
    )
    if (base := next(shared, None)) is None or mine.partial != theirs.partial:
        return None
    merged = Merge(base.text, mine.text, theirs.text, Prose()).run()
    if merged.conflicts:
        return None
    try:
        checked_game(merged.value)
    except RolecallError:
        return None
    both = replace(mine, versions=tuple(dict.fromkeys((*mine.versions, *theirs.versions))))
    return game_file.revised(both, merged.value)
