"""The dice tray's rolls, which are kept beside the library so that they outlast a restart."""

from collections import Counter
from contextlib import suppress
from functools import cached_property

import msgspec
from msgspec import Struct

from rolecall import folders
from rolecall.dice.rolling import Result
from rolecall.errors import RolecallError
from rolecall.library.library import Library

_MOST_EACH, _MOST = 100, 1000  # rolls kept for one character, and in all


class KeptRoll(Struct, omit_defaults=True, eq=False):
    """A result, and whose it is. `step` names the library's step that it made, if it changed anything."""

    result: Result
    character_id: str = ""
    who: str = ""
    step: str = ""
    is_undone: bool = False


class KeptRolls:
    """The rolls that are `earlier` than this run, and the `recent` ones. Each list has the oldest first."""

    def __init__(self, library: Library) -> None:
        self._library, self._file = library, folders.rolls_file(library.path)
        self.recent: list[KeptRoll] = []

    @cached_property
    def earlier(self) -> list[KeptRoll]:
        with suppress(OSError, msgspec.MsgspecError):
            return msgspec.json.decode(self._file.read_bytes(), type=list[KeptRoll])
        return []

    def forget(self, rolls: list[KeptRoll]) -> None:
        gone = set(rolls)
        for kept in (self.earlier, self.recent):
            kept[:] = [each for each in kept if each not in gone]

    def follow_undo(self) -> bool:
        """Marks the rolls that the latest operation undid or redid, and returns whether there were any."""
        undone, found = self._library.undone_steps, False
        for each in (*self.earlier, *self.recent):
            if each.step and each.is_undone != (each.step in undone):
                if each.is_undone and not self._library.just_redone:
                    each.step = ""  # it can't be redone any more, and another step may take its name
                else:
                    each.is_undone = not each.is_undone
                found = True
        return found

    def save(self) -> None:
        """Writes the latest rolls of each character.

        If that fails, they are still kept until Rolecall quits.
        """
        from rolecall.exchange.files import save

        counts, newest_first = Counter[str](), []
        for each in reversed((*self.earlier, *self.recent)):
            counts[each.character_id] += 1
            if each.character_id and counts[each.character_id] <= _MOST_EACH:
                newest_first.append(each)
        with suppress(RolecallError):
            save(self._file, msgspec.json.encode(newest_first[:_MOST][::-1]))
