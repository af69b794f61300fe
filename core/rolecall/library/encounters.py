"""Fights that are prepared beforehand, and kept with their campaign."""

from typing import Any

import msgspec
from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Entrant
from rolecall.fight.record import set_up
from rolecall.forecast.simulation import FIGHTS, Forecast
from rolecall.gamekit.game import AnyGame
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, characters, fights
from rolecall.library.library import Library
from rolecall.library.storage.transaction import as_stored
from rolecall.model import Campaign, Encounter, Member
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import natural_sort_key, one_line, printable


class ReadyEncounter(Struct, frozen=True):
    """An encounter as it would start now. `absent` names those who are dead, deleted or gone elsewhere."""

    game: AnyGame
    rules: AnyRules
    scene: Any
    entrants: tuple[Entrant, ...]
    absent: tuple[str, ...]

    def forecast(self, fights: int = FIGHTS) -> Forecast:
        return Forecast.of_lineup(self.game.tactics(self.rules), self.scene, self.entrants, fights)


def prepare(
    name: str, game_id: str, scene: Struct, entrants: tuple[Entrant, ...], notes: str = ""
) -> Encounter:
    members = tuple(
        Member(each.name, each.side, each.character_id)
        if each.character_id
        else Member(each.name, each.side, None, as_stored(each.sheet), each.portrait_id, each.count)
        for each in entrants
    )
    return Encounter(
        name=one_line(name), game=game_id, notes=printable(notes), scene=as_stored(scene), members=members
    )


def save(library: Library, campaign_id: str, encounter: Encounter) -> None:
    """It takes the place of any with the same id."""
    if not encounter.name:
        raise RolecallError("An encounter needs a name.")
    if not encounter.members:
        raise RolecallError("An encounter needs someone in it.")

    def change(campaign: Campaign) -> Campaign:
        kept = (*_without(campaign, encounter), encounter)
        return replace(campaign, encounters=tuple(sorted(kept, key=lambda each: natural_sort_key(each.name))))

    campaigns.edit(library, campaign_id, f"Save encounter {encounter.name}", change)


def delete(library: Library, campaign_id: str, encounter: Encounter) -> None:
    label = f"Delete encounter {encounter.name}"
    campaigns.edit(library, campaign_id, label, lambda old: replace(old, encounters=_without(old, encounter)))


def get_ready(library: Library, campaign: Campaign, encounter: Encounter) -> ReadyEncounter:
    if (game := GAMES.get(encounter.game)) is None:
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
    entrants, absent = [], []
    try:
        scene = msgspec.convert(encounter.scene, game.combat(rules).scene_type)
        for member in encounter.members:
            if not member.character_id:
                sheet = game.tidy(msgspec.convert(member.sheet, game.sheet_type))
                entrants.append(
                    Entrant(member.name, member.side, sheet, None, member.portrait_id, member.count)
                )
            elif own := roster.get(member.character_id):
                entrants.append(Entrant(own.name, member.side, own.sheets[game.id], own.id, own.portrait_id))
            else:
                absent.append(member.name)
    except msgspec.ValidationError as error:
        raise RolecallError(f"{encounter.name} can't be read: {error}.") from error
    return ReadyEncounter(game, rules, scene, tuple(entrants), tuple(absent))


def start(library: Library, campaign: Campaign, encounter: Encounter, dice: Dice) -> fights.FightRow:
    """The encounter stays, to be used again."""
    ready = get_ready(library, campaign, encounter)
    setup = set_up(ready.game.combat(ready.rules), ready.scene, ready.entrants, dice)
    return fights.start(library, campaign.id, encounter.game, encounter.name, setup)


def _without(campaign: Campaign, encounter: Encounter) -> tuple[Encounter, ...]:
    return tuple(each for each in campaign.encounters if each.id != encounter.id)
