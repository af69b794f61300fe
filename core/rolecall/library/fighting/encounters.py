"""Fights that are prepared beforehand, and kept with their campaign."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import case, func

from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Entrant
from rolecall.fight.arrivals import Arrival, arriving, entrants_in, waves_in
from rolecall.fight.record import set_up
from rolecall.fight.steps import NO_SCRIPT, Script
from rolecall.forecast.simulation import Forecast
from rolecall.forecast.waves import check_lineup, forecast_lineup
from rolecall.gamekit.game import AnyGame
from rolecall.library import campaigns, characters
from rolecall.library.fighting import fights
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.transaction import as_stored
from rolecall.model import Campaign, Encounter, Member, Reminder, new_id
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import natural_sort_key, one_line, printable, unused_name


class ReadyEncounter(Struct, frozen=True):
    """An encounter as it would start now. `absent` names those who are dead, deleted or gone elsewhere."""

    game: AnyGame
    rules: AnyRules
    scene: Any
    lineup: tuple[Arrival, ...]
    absent: tuple[str, ...]

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        """Those who are there from the start."""
        return entrants_in(self.lineup)

    def forecast(self) -> Forecast:
        return forecast_lineup(self.game.tactics(self.rules), self.scene, self.lineup)


def script_of(notes: str, reminders: Sequence[Reminder], lineup: Sequence[Arrival]) -> Script:
    """Returns what a fight keeps of its preparation. Blank reminders are dropped, and the rest sorted."""
    worded = sorted((each for each in reminders if each.text), key=lambda each: each.round)
    return Script(printable(notes), tuple(worded), waves_in(lineup))


def prepare(
    name: str, game_id: str, scene: Struct, entrants: tuple[Entrant, ...], script: Script = NO_SCRIPT
) -> Encounter:
    """Returns a new encounter, not yet saved, in which `entrants` are there from the start."""
    members = tuple(
        Member(each.name, each.side, each.character_id, round=each.round)
        if each.character_id
        else Member(
            each.name, each.side, None, as_stored(each.sheet), each.portrait_id, each.count, each.round
        )
        for each in arriving(entrants, script.waves)
    )
    return Encounter(
        name=one_line(name),
        game=game_id,
        notes=script.notes,
        scene=as_stored(scene),
        members=members,
        reminders=script.reminders,
    )


def save(library: Library, campaign_id: str, encounter: Encounter) -> None:
    """Stores an encounter with its campaign, in place of any that has the same id."""
    if not encounter.name:
        raise RolecallError("An encounter needs a name.")
    if not encounter.members:
        raise RolecallError("An encounter needs someone in it.")

    campaigns.edit(
        library, campaign_id, f"Save encounter {encounter.name}", lambda old: _with(old, encounter)
    )


def duplicate(library: Library, campaign_id: str, encounter: Encounter) -> None:
    """Stores a copy of an encounter, with a number after its name. The copy has not been played."""

    def change(campaign: Campaign) -> Campaign:
        stem = re.sub(r" \d{1,2}$", "", encounter.name)  # so that "Ambush 2" is followed by "Ambush 3"
        taken = [each.name for each in campaign.encounters]
        name = unused_name(stem if stem in taken else encounter.name, taken)
        return _with(campaign, replace(encounter, id=new_id(), name=name))

    campaigns.edit(library, campaign_id, f"Duplicate encounter {encounter.name}", change)


def played(library: Library, campaign_id: str) -> dict[str, list[fights.FightRow]]:
    """Returns the fights that were started from each encounter, newest first, by the encounter's id."""
    stored = tables.fights.c
    source = case((func.json_valid(stored.setup), func.json_extract(stored.setup, "$.encounter_id")))
    query = fights.LIVE_ROWS.add_columns(source).where(stored.campaign_id == campaign_id)
    found: dict[str, list[fights.FightRow]] = {}
    with library.read() as connection:
        for *row, encounter_id in connection.execute(query.order_by(stored.started_at.desc())):
            if encounter_id:
                found.setdefault(encounter_id, []).append(fights.FightRow(*row))
    return found


def delete(library: Library, campaign_id: str, encounter: Encounter) -> None:
    label = f"Delete encounter {encounter.name}"
    campaigns.edit(library, campaign_id, label, lambda old: replace(old, encounters=_without(old, encounter)))


def get_ready(library: Library, campaign: Campaign, encounter: Encounter) -> ReadyEncounter:
    """Returns the encounter with its characters as the roster now has them."""
    if (game := library.games.get(encounter.game)) is None:
        raise RolecallError(f"{encounter.name} is for a game that this version of Rolecall lacks.")
    rules = campaigns.rules(library, campaign, game.id)
    found = characters.get_many(
        library, [each.character_id for each in encounter.members if each.character_id]
    )
    roster = {
        each.id: each
        for each in found
        if each.campaign_id == campaign.id and each.state != "dead" and game.id in each.sheets
    }
    lineup, absent = [], []
    try:
        scene = msgspec.convert(encounter.scene, game.combat(rules).scene_type)
        for member in encounter.members:
            if not member.character_id:
                sheet = game.tidy(msgspec.convert(member.sheet, game.sheet_type))
                who = member.name, member.side, sheet, None, member.portrait_id, member.count
                lineup.append(Arrival(*who, round=member.round))
            elif own := roster.get(member.character_id):
                sheet = own.sheets[game.id]
                lineup.append(
                    Arrival(
                        own.name,
                        member.side,
                        sheet,
                        own.id,
                        own.portrait_id,
                        1,
                        own.kind == "pc",
                        member.round,
                    )
                )
            else:
                absent.append(member.name)
    except msgspec.ValidationError as error:
        raise RolecallError(f"{encounter.name} can't be read: {error}.") from error
    return ReadyEncounter(game, rules, scene, tuple(lineup), tuple(absent))


def start(library: Library, campaign: Campaign, encounter: Encounter, dice: Dice) -> fights.FightRow:
    """Starts a fight from an encounter, which stays in the campaign to be used again."""
    ready = get_ready(library, campaign, encounter)
    combat, script = (
        ready.game.combat(ready.rules),
        script_of(encounter.notes, encounter.reminders, ready.lineup),
    )
    check_lineup(combat, ready.scene, ready.lineup)
    setup = replace(set_up(combat, ready.scene, ready.entrants, dice, script), encounter_id=encounter.id)
    return fights.start(library, campaign.id, encounter.game, encounter.name, setup)


def _with(campaign: Campaign, encounter: Encounter) -> Campaign:
    kept = (*_without(campaign, encounter), encounter)
    return replace(campaign, encounters=tuple(sorted(kept, key=lambda each: natural_sort_key(each.name))))


def _without(campaign: Campaign, encounter: Encounter) -> tuple[Encounter, ...]:
    return tuple(each for each in campaign.encounters if each.id != encounter.id)
