"""A character as it is printed, with what it needs from its campaign."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.game import AnyGame
from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.model import Character
from rolecall.packs.rules import AnyRules
from rolecall_gui.games.registry import game_ui
from rolecall_gui.paper.layout import PaperLayout


class GameSheet(NamedTuple):
    """One of a character's sheets, with its game and the campaign's rules for that game."""

    game: AnyGame
    sheet: Any
    rules: AnyRules

    @property
    def layout(self) -> PaperLayout:
        return game_ui(self.game).paper

    @property
    def headline(self) -> str:
        return self.game.headline(self.sheet)


@dataclass(frozen=True)
class Subject:
    """A character to print, or `copies` of a foe. `portrait` returns an image's bytes, given its id."""

    character: Character
    sheets: list[GameSheet]
    portrait: Callable[[str], bytes]
    copies: int = 1

    def image(self) -> bytes:
        """Returns the portrait, or nothing if there is none."""
        return self.portrait(self.character.portrait_id) if self.character.portrait_id else b""


RulesLookup = Callable[[str, str], AnyRules]  # takes the ids of a campaign and a game


def campaign_rules(library: Library) -> RulesLookup:
    """Returns a look-up of the rules in force, which reads each campaign's only once."""
    return cache(
        lambda campaign_id, game_id: campaigns.rules(library, campaigns.get(library, campaign_id), game_id)
    )


def sheets_of(catalogue: Catalogue, character: Character, rules: RulesLookup) -> list[GameSheet]:
    """Returns the character's sheets, in the usual order of the games."""
    return [
        GameSheet(catalogue[key], character.sheets[key], rules(character.campaign_id, key))
        for key in catalogue
        if key in character.sheets
    ]
