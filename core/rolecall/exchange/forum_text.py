"""Sheets, rolls and fights as text for a forum."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rolecall.dice.rolling import Die, Result, Roll
from rolecall.dice.tree import DiceTerm
from rolecall.errors import RolecallError
from rolecall.exchange.fields import common_fields, game_fields
from rolecall.exchange.markup_writer import MARKUPS, Markup
from rolecall.fight.events import LogLine, RoundBegan
from rolecall.fight.record import FightRecord
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.parsing.parser import TypedField
from rolecall.model import Campaign, Character
from rolecall.packs.rules import Option, Rules
from rolecall.progress import watched

FORMATS = {
    "text": "Plain text",
    "bbcode": "BBCode",
    "simple-html": "Simple HTML",
    "markdown": "Markdown",
    "discord": "Discord",
}
FORUM = Option(
    "forum",
    "Forum",
    FORMATS | {"bbcode": "BBCode (phpBB, SMF, XenForo)", "simple-html": "Simple HTML (RPoL, blog comments)"},
)


def forum_of(campaign: Campaign) -> str:
    """Returns the format in which a campaign's text is copied."""
    return Rules(None, campaign.options).chosen(FORUM)


def messages(text: str, format: str) -> list[str]:
    """Returns the text as messages that each fit the forum, cut between lines wherever it can be."""
    longest, parts = markup_for(format).longest, [""]
    if not longest or _length(text) <= longest:
        return [text]
    for line in text.splitlines():
        whole = _length(line) <= longest
        for piece in [line] if whole else textwrap.wrap(line, longest // (1 if line.isascii() else 2)):
            if _length(joined := f"{parts[-1]}\n{piece}" if parts[-1] else piece) <= longest:
                parts[-1] = joined
            else:
                parts.append(piece)
    parts = [part.strip("\n") for part in parts if part.strip()]
    return list(_each_closed(parts)) if format == "bbcode" else parts


def _each_closed(parts: Sequence[str]) -> Iterator[str]:
    """Closes a list or quotation that runs past the end of a message, and opens it again in the next."""
    running: list[str] = []
    for part in parts:
        part = "".join(f"[{tag}]" for tag in running) + part
        running = [tag for tag in ("list", "quote") if part.count(f"[{tag}]") > part.count(f"[/{tag}]")]
        yield part + "".join(f"[/{tag}]" for tag in running)


def _length(text: str) -> int:
    """Returns the length as a browser counts it, with two for an emoji."""
    return len(text.encode("utf-16-le", "replace")) // 2


def sheets(catalogue: Catalogue, characters: Sequence[Character], format: str) -> str:
    markup = markup_for(format)
    line = lru_cache(maxsize=4096)(markup.line)  # most lines of a roster come up again and again

    def written(fields: list[TypedField]) -> Iterator[str]:
        for field in fields:
            if isinstance(field.value, str) and field.value:
                yield line(field.label, field.value)
            elif field.value:
                yield line(field.label, "")
                yield markup.items(field.value)

    blocks = []
    for character in watched(characters):
        blocks.append([markup.title(character.name), *written(common_fields(character))])
        blocks += [
            [markup.heading(title), *written(each)] for title, each in game_fields(catalogue, character)
        ]
        if character.notes:
            blocks.append([markup.line("Notes", ""), markup.quoted(character.notes)])
    return markup.document(characters[0].name if len(characters) == 1 else "Characters", blocks)


def results(rolled: Sequence[Result], format: str) -> str:
    """Returns rolls from the dice tray: a line for each, under its title where there is more to say."""
    markup, lines = markup_for(format), []
    for each in rolled:
        if len(each.rolls) == 1 and not each.verdict:
            lines.append(markup.line(each.rolls[0].label, roll_working(each.rolls[0])))
        else:
            lines.append(markup.line(each.title, each.verdict) if each.verdict else markup.strong(each.title))
            lines += [markup.line("", _roll(roll)) for roll in each.rolls]
    return markup.document("Rolls", [lines])


def fight_log(title: str, record: FightRecord, format: str, round: int | None = None) -> str:
    """The whole fight as it stands, or one round. What comes before the first round counts as part of it."""
    markup = markup_for(format)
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


def markup_for(format: str) -> Markup:
    if format not in MARKUPS:
        raise RolecallError(f"There is no text format called {format}.")
    return MARKUPS[format]


def _roll(roll: Roll) -> str:
    return f"{roll.label}: {roll_working(roll)}"


def roll_working(roll: Roll) -> str:
    """Returns a roll as a sum that shows every face, with those that were dropped in brackets."""
    if "[" in roll.working:  # the working of an expression already shows its faces
        return f"{roll.working} = {roll.total}"
    pools: dict[int, list[Die]] = {}
    for die in roll.dice:
        pools.setdefault(die.sides, []).append(die)
    dice = " + ".join(map(_pool, pools.values()))
    if dice and (added := roll.total - sum(die.face for die in roll.dice if die.kept)):
        dice += f" {'+' if added > 0 else '−'} {abs(added)}"
    why = roll.working or ", ".join(f"{part.shown} {part.label}" for part in roll.parts).removeprefix("+")
    return f"{f'{dice} = ' if dice else ''}{roll.total}" + (f" ({why})" if why else "")


def _pool(dice: list[Die]) -> str:
    kept = [die.face for die in dice if die.kept]
    highest = all(die.kept or die.face <= min(kept, default=0) for die in dice)
    faces = ", ".join(str(die.face) if die.kept else f"({die.face})" for die in dice)
    return f"{DiceTerm(len(dice), dice[0].sides, len(kept), highest)} [{faces}]"
