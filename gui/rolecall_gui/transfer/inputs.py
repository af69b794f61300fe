"""The files or pasted text of one import, with whatever the user has mended, and the rows that they give."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange.reading.character_reader import source_text
from rolecall.exchange.reading.readings import Corrections, Key, Reading
from rolecall.journal.pages import Page
from rolecall.library.library import Library
from rolecall.library.transfer.applying import ImportPlan
from rolecall.library.transfer.importing import Source
from rolecall.library.transfer.incoming import Incoming
from rolecall.library.transfer.sources import file_bytes, preview_source
from rolecall.model import Campaign
from rolecall.structs import replace
from rolecall.text import printable

_LONGEST_SHOWN = 2_000_000  # characters: an editor is too slow with more


class Mending(Struct, frozen=True):
    """What the user has done to an input. `text` is None for a file that has not been edited."""

    text: str | None
    corrections: Corrections
    left_out: frozenset[Key]


class Input:
    """One file, or the pasted text. `text` is None if there is none that could be shown and mended."""

    def __init__(self, name: str, path: Path | None = None, text: str | None = None) -> None:
        self.name, self.text = name, text
        self.file = path
        self._path = path  # None once the text has been edited
        self.corrections = Corrections()
        self.left_out: set[Key] = set()
        self.source: Source | None = None
        self.problem = ""

    @property
    def readings(self) -> Sequence[Reading]:
        return self.source.document.readings if self.source and self.source.document else ()

    @property
    def encoding(self) -> str:
        """The encoding that its file is read in, or "" for Unicode."""
        document = self.source and self.source.document
        return self.corrections.encoding or (document.encoding if document else "")

    def edit(self, text: str) -> None:
        """Makes this text the input, in place of the file. The file itself never changes."""
        self.text, self._path = text, None
        self.corrections = replace(self.corrections, encoding="")

    def mending(self) -> Mending:
        """Returns all that the user has done to it."""
        return Mending(None if self._path else self.text, self.corrections, frozenset(self.left_out))

    def restore(self, mending: Mending) -> None:
        """Puts back what `mending` returned. It must then be read again."""
        self.text, self._path = mending.text, self.file if mending.text is None else None
        self.corrections, self.left_out = mending.corrections, set(mending.left_out)

    def read(self, game_id: str | None, library: Library, into: Campaign | None) -> None:
        """Sets `source`, or else `problem`. Blank text sets neither."""
        self.source, self.problem, data = None, "", b""
        try:
            data = file_bytes(self._path) if self._path else printable(self.text or "").encode()
            if self._path or data.strip():
                self.source = preview_source(self.name, data, game_id, library, into, self.corrections)
        except RolecallError as error:
            self.problem = str(error)
        shown = self.source.document.text if self.source and self.source.document else None
        if self.problem and self._path and not self.name.lower().endswith(".rolecall"):
            with suppress(RolecallError):
                shown = source_text(self.name, data)[0] if data else None
        if self._path:
            self.text = shown if shown is not None and len(shown) <= _LONGEST_SHOWN else None
        elif (
            shown is not None
            and (self.text or "").lstrip().startswith("<")
            and not shown.lstrip().startswith("<")
        ):
            self.text = shown  # a web page, whose lines are those of its plain text

    def move_lines(self, after: int, count: int) -> None:
        """Keeps the corrections on their lines when `count` lines are added, or removed, after a line."""

        def moved(line: int) -> int:
            return line if line <= after else max(after + 1, line + count)

        def survives(line: int) -> bool:
            return not after < line <= after - count

        def by_key(values: dict[Key, Any]) -> dict[Key, Any]:
            return {
                (moved(line), others): value for (line, others), value in values.items() if survives(line)
            }

        old = self.corrections
        splits, joins = (frozenset(map(moved, filter(survives, each))) for each in (old.splits, old.joins))
        names, kinds, games = by_key(old.names), by_key(old.kinds), by_key(old.games)
        self.corrections = Corrections(splits, joins, names, kinds, games, old.encoding)
        self.left_out = set(by_key(dict.fromkeys(self.left_out)))


class PreviewRow(Struct, frozen=True):
    """A line of the preview: a record to import, or a character who could not be read and so has none."""

    incoming: Incoming | None
    reading: Reading | None = None
    origin: Input | None = None
    taken: bool = True

    @property
    def name(self) -> str:
        return str(self.incoming.mine.name if self.incoming else self.reading and self.reading.name)

    @property
    def urgency(self) -> int:
        """2 for someone who can't be read, 1 for someone in doubt, and otherwise 0."""
        return 2 if self.incoming is None else int(bool(self.reading and self.reading.doubts))

    def chosen_as(self, earlier: "PreviewRow") -> "PreviewRow":
        """Returns this row with what the user chose for the same record, before the text was read again.

        A choice that overwrites holds only while both versions are as they were.
        """
        new, was = self.incoming, earlier.incoming
        if new is None or was is None:
            return self
        if (was.mine, was.known, was.offers) == (new.mine, new.known, new.offers):
            new = replace(new.answered(was.answers), choice=was.choice)
        elif was.choice in ("keep", "copy") and was.known and new.known:
            new = replace(new, choice=was.choice)
        return replace(self, incoming=new, taken=self.taken if self.reading else earlier.taken)


def preview_rows(plan: ImportPlan | None, inputs: Sequence[Input]) -> list[PreviewRow]:
    """Returns a row for everything read, with the refused and the doubtful first."""
    read = [each for each in inputs if each.source]
    rows = [PreviewRow(None, one, each, False) for each in read for one in each.readings if one.problem]
    if plan:
        rows += [PreviewRow(each) for each in plan.settings if each.status not in ("new", "same")]
        for each in plan.incoming:
            number, reading = plan.readings.get(each.mine.id, (0, None))
            origin = read[number] if reading else None
            rows.append(
                PreviewRow(each, reading, origin, not (origin and reading and reading.key in origin.left_out))
            )
    return sorted(rows, key=lambda row: -row.urgency)


def chosen_plan(plan: ImportPlan, rows: Sequence[PreviewRow]) -> ImportPlan:
    """Returns the plan as the user has answered it. No campaign is made for characters who are left out."""
    answered = [
        row.incoming if row.taken else replace(row.incoming, choice="keep") for row in rows if row.incoming
    ]
    plan = plan.with_answers(answered)
    needed = {each.character.campaign_id for each in plan.incoming if each.choice != "keep"}
    needed |= (
        plan.live_campaigns
        | {each.mine.id for each in plan.settings}
        | {f.fight.campaign_id for f in plan.fights}
    )
    needed |= {each.mine.campaign_id for each in plan.settings if isinstance(each.mine, Page)}
    unneeded = {each.character.campaign_id for each in plan.incoming} - needed
    return replace(plan, campaigns=[each for each in plan.campaigns if each.id not in unneeded])
