"""The document that prints an encounter: its line-up, its notes, and a card for each foe."""

from collections.abc import Sequence
from functools import partial

import msgspec

from rolecall.fight.arrivals import Arrival
from rolecall.library import characters
from rolecall.library.fighting import encounters
from rolecall.library.fighting.encounters import ReadyEncounter
from rolecall.library.library import Library
from rolecall.model import Campaign, Character, Encounter
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, beside, entry, ruled, section, table, text
from rolecall_gui.paper.drawing import Mark, Style
from rolecall_gui.printing.cards import add_cards, paginator_for
from rolecall_gui.printing.document import Document, DocumentPart
from rolecall_gui.printing.headers import title_header
from rolecall_gui.printing.subject import GameSheet, Subject
from rolecall_gui.widgets.text import tr


def encounter_document(library: Library, campaign: Campaign, encounter: Encounter, paper: str) -> Document:
    """Returns the encounter as it would start now. Everyone but the player characters gets a card."""
    ready = encounters.get_ready(library, campaign, encounter)
    ids = [each.character_id for each in ready.lineup if each.character_id]
    roster = {each.id: each for each in characters.get_many(library, ids)}

    def subject(who: Arrival) -> Subject:
        copy = Character(campaign_id=campaign.id, name=who.name, kind="foe", portrait_id=who.portrait_id)
        sheets = [GameSheet(ready.game, who.sheet, ready.rules)]
        return Subject(
            roster.get(who.character_id or "", copy), sheets, partial(characters.portrait, library), who.count
        )

    foes = [each for each in map(subject, _without_waves(ready.lineup)) if each.character.kind != "pc"]

    def lay_out(width: float, page_height: float) -> list[Mark]:
        paginator = paginator_for(encounter.name, foes, width, page_height)
        kicker = tr("Encounter · {}").format(tr(ready.game.title))
        for block in (
            title_header(encounter.name, kicker),
            _lineup(ready),
            _notes(encounter),
            _reminders(encounter),
        ):
            paginator.add(block(width))
        add_cards(paginator, foes, width)
        return paginator.pages

    return Document(
        encounter.name, [DocumentPart(campaign.name, lay_out)], paper, [encounter, *roster.values()]
    )


def _without_waves(lineup: Sequence[Arrival]) -> list[Arrival]:
    """Returns the line-up with the copies of a foe counted together, whichever round they arrive in."""
    merged: dict[bytes, Arrival] = {}
    for each in lineup:
        key = msgspec.json.encode(replace(each, count=1, round=0))
        merged[key] = replace(each, count=each.count + (merged[key].count if key in merged else 0))
    return list(merged.values())


def _lineup(ready: ReadyEncounter) -> Block:
    sides = list(dict.fromkeys(each.side for each in ready.lineup))
    columns = (tr("Side"), 1.3), (tr("Name"), 3), (tr("Sheet"), 5), (tr("Arrives"), 1.3), (tr("Health"), 1.7)
    rows = [
        (
            text(each.side, Style(8.5, color=drawing.MUTED)),
            entry(each.name + (f" ×{each.count}" if each.count > 1 else "")),
            text(ready.game.headline(each.sheet), Style(8.5)),
            text(tr("Round {}").format(each.round) if each.round > 0 else "", Style(8.5)),
            text(ready.game.health(each.sheet).text, Style(10, True)),
        )
        for each in sorted(ready.lineup, key=lambda each: (sides.index(each.side), each.round))
    ]
    absent = tr("Left out, being dead or gone: {}.").format(listed(ready.absent)) if ready.absent else ""
    return section(tr("Line-up"), table(columns, rows), text(absent, drawing.SMALL), gap=3)


def _notes(encounter: Encounter) -> Block:
    return section(tr("Notes"), text(encounter.notes.strip(), Style(9.5)))


def _reminders(encounter: Encounter) -> Block:
    rows = (
        ruled(beside((entry(tr("Round {}").format(each.round)), 1), (text(each.text), 8)))
        for each in encounter.reminders
    )
    return section(tr("Reminders"), *rows)
