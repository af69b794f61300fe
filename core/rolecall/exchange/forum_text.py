"""Sheets, rolls and fights as text for a forum."""

from collections.abc import Iterator, Sequence

from rolecall.dice.rolling import Result, Roll
from rolecall.errors import RolecallError
from rolecall.exchange.fields import common_fields, game_fields
from rolecall.exchange.markup_writer import MARKUPS, Markup
from rolecall.fight.events import LogLine, RoundBegan
from rolecall.fight.record import FightRecord
from rolecall.gamekit.parsing.parser import Field
from rolecall.model import Character
from rolecall.progress import watched

FORMATS = {"text": "Plain text", "markdown": "Markdown", "bbcode": "BBCode", "html": "HTML"}


def sheets(characters: Sequence[Character], format: str) -> str:
    markup = _markup(format)
    blocks = []
    for character in watched(characters):
        blocks.append([markup.title(character.name), *_fields(markup, common_fields(character))])
        blocks += [[markup.heading(title), *_fields(markup, each)] for title, each in game_fields(character)]
        if character.notes:
            blocks.append([markup.line("Notes", ""), markup.quoted(character.notes)])
    return markup.document(characters[0].name if len(characters) == 1 else "Characters", blocks)


def result(result: Result, format: str) -> str:
    markup = _markup(format)
    lines = [markup.line(result.title, result.verdict), markup.items([_roll(each) for each in result.rolls])]
    return markup.document(result.title, [lines if result.rolls else lines[:1]])


def fight_log(title: str, record: FightRecord, format: str, round: int | None = None) -> str:
    """The whole fight as it stands, or one round. What comes before the first round counts as part of it."""
    markup = _markup(format)
    blocks = [[markup.title(title)]]
    wanted = round is None or round <= 1
    for played in record.history:
        for event in played.step.events:
            if isinstance(event, RoundBegan):
                wanted = round in (None, event.number)
                if wanted:
                    blocks.append([markup.heading(f"Round {event.number}")])
            elif isinstance(event, LogLine) and wanted:
                if event.tone == "narration":
                    blocks[-1].append(markup.quoted(event.text))
                elif event.text:
                    blocks[-1].append(markup.line("", event.text))
                if event.rolls:
                    blocks[-1].append(markup.items([_roll(each) for each in event.rolls]))
    return markup.document(title, blocks)


def _markup(format: str) -> Markup:
    if format not in MARKUPS:
        raise RolecallError(f"There is no text format called {format}.")
    return MARKUPS[format]


def _fields(markup: Markup, fields: list[Field]) -> Iterator[str]:
    for field in fields:
        if isinstance(field.value, str) and field.value:
            yield markup.line(field.label, field.value)
        elif field.value:
            yield markup.line(field.label, "")
            yield markup.items(field.value)


def _roll(roll: Roll) -> str:
    """Every face, with those that were dropped in brackets."""
    if "[" in roll.working:  # the working of an expression already shows its faces
        return f"{roll.label}: {roll.working} = {roll.total}"
    pools: dict[int, list[str]] = {}
    for die in roll.dice:
        pools.setdefault(die.sides, []).append(str(die.face) if die.kept else f"({die.face})")
    dice = " ".join(f"{len(f) if len(f) > 1 else ''}d{sides} [{', '.join(f)}]" for sides, f in pools.items())
    why = roll.working or ", ".join(f"{part.shown} {part.label}" for part in roll.parts).removeprefix("+")
    return f"{roll.label}: {f'{dice} → ' if dice else ''}{roll.total}" + (f" ({why})" if why else "")
