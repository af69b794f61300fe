"""`import --dry-run`, which shows how files are read and writes nothing."""

import json
from collections.abc import Iterator, Sequence

from rolecall.exchange.fields import game_fields
from rolecall.exchange.reading.readings import Reading
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.library.merging.questions import prompt_for
from rolecall.library.transfer import exporting
from rolecall.library.transfer.applying import ImportPlan
from rolecall.library.transfer.importing import Source
from rolecall.library.transfer.incoming import Incoming
from rolecall.model import KINDS
from rolecall.text import counted, one_line

_MOST_LINES = 60  # of one character's text
_OUTCOMES = {
    "new": "Would add",
    "same": "Already here",
    "older": "Would keep, since the file's copy is older",
    "deleted there": "Would move to the trash",
    "deleted here": "Would leave out, since it was deleted",
}


def print_json(plan: ImportPlan, library: Library) -> None:
    """Prints each character as `list --json` would after the import, with the reader's doubts."""
    homes = {each.id: each for each in (*campaigns.list_all(library), *plan.campaigns)}
    found = []
    for each in (each for each in plan.incoming if not each.deleted):
        home = homes[each.character.campaign_id]
        _, reading = plan.readings.get(each.mine.id, (0, None))
        doubts = [doubt.sentence for doubt in reading.doubts] if reading else []
        found.append(exporting.summary(plan.catalogue, each.character, home) | {"doubts": doubts})
    print(json.dumps({"characters": found}, indent=2))


def print_readings(catalogue: Catalogue, plan: ImportPlan | None, sources: Sequence[Source]) -> None:
    """Prints each character's doubts, then their text with what was used marked, then the reading."""
    texts = [source.document.text.split("\n") if source.document else [] for source in sources]
    readings = plan.readings if plan else {}
    for remark in plan.remarks if plan else ():
        print(remark)
    for each in plan.incoming if plan else ():
        number, reading = readings.get(each.mine.id, (0, None))
        outcome = "Would update" if each.overwrites else _OUTCOMES.get(each.status, "Would keep")
        print(f"{outcome}: {each.character.name}")
        marked = _marked_text(reading, texts[number]) if reading else ()
        for line in (
            *doubt_lines(reading),
            *marked,
            *_sheet(catalogue, each),
            *each.changes,
            *each.conflicts,
            *map(prompt_for, each.other_questions),
            *each.notices,
        ):
            print(f"  {line}")
    unread = [
        (reading, text)
        for source, text in zip(sources, texts, strict=True)
        for reading in (source.document.readings if source.document else ())
        if reading.problem
    ]
    for reading, text in unread:
        print(f"Can't read: {reading.name}")
        for line in (str(reading.problem), *_marked_text(reading, text)):
            print(f"  {line}")
    print(f"Read {counted(len(plan.incoming) if plan else 0, 'character')}. Nothing was written.")


def doubt_lines(reading: Reading | None) -> list[str]:
    return [f"Doubt, line {each.line}: {each.sentence}" for each in reading.doubts] if reading else []


def _marked_text(reading: Reading, lines: Sequence[str]) -> Iterator[str]:
    """Yields the character's lines, after + where a line was used and ? where it is in doubt."""
    doubted = {each.line for each in reading.doubts}
    for number in range(reading.first, min(reading.last, reading.first + _MOST_LINES, len(lines)) + 1):
        if text := one_line(lines[number - 1][:200]):
            mark = "?" if number in doubted else "+" if number in reading.used else " "
            yield f"{mark} {number:>3} | {text}"


def _sheet(catalogue: Catalogue, incoming: Incoming) -> Iterator[str]:
    character = incoming.character
    for title, fields in game_fields(catalogue, character):
        yield f"{KINDS[character.kind]}, {title}"
        for field in (each for each in fields if each.value):
            value = field.value if isinstance(field.value, str) else ", ".join(field.value)
            yield f"  {field.label}: {value}"
    if character.notes:
        yield f"Notes: {one_line(character.notes)[:300]}"
    if character.gm_notes:
        yield f"GM's notes: {one_line(character.gm_notes)[:300]}"
