"""Sheets and scripted fights for these tests."""

from functools import partial

from rolecall.dice.sources import GivenDice
from rolecall.fight.actions import Begin, Entrant
from rolecall.fight.events import LogLine
from rolecall.fight.record import FightRecord, set_up
from rolecall.games.encounter_critical import creation
from rolecall.games.encounter_critical.combat.state import Scene
from rolecall.games.encounter_critical.content import CRITICALS, SCORES, AttackProfile
from rolecall.games.encounter_critical.figures import figure, hp
from rolecall.games.encounter_critical.game import EncounterCriticalGame
from rolecall.games.encounter_critical.sheet import Mutated, Sheet, foe
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.fight.scripted import plan_override

GAME = EncounterCriticalGame()
PACK = GAME.shipped
RULES = Rules(PACK)
SWORD = AttackProfile("Sword", "d8")
ROLLS = (8, 9, 6, 11, 10, 12, 10, 8, 9)


def hero(races=("Human",), classes=("Warrior",), rolls=ROLLS, mutations=(), **fields):
    sheet = creation.with_rolled(Sheet(), PACK, dict(zip(SCORES, rolls, strict=True)), {})
    sheet = creation.set_races(sheet, [find(PACK.races, name) for name in races])
    sheet = creation.set_classes(sheet, [find(PACK.classes, name) for name in classes])
    return replace(sheet, mutations=tuple(Mutated(find(PACK.mutations, m)) for m in mutations), **fields)


def value(sheet, name):
    return figure(sheet, name).value


def scores(sheet):
    return [value(sheet, code) for code in SCORES]


def thug(hp=20, *attacks, **figures):
    """Attacks at 60 and saves at 30. As a foe it has Lesser Feat 40, Great Feat 10 and STR 10."""
    return foe(hp, 60, 30, SWORD, *attacks, figures={k.replace("_", " "): v for k, v in figures.items()})


class Fight:
    """Ann (1) against Bob (2), and Cy (3) on Bob's side, in that order of play."""

    def __init__(self, *sheets, criticals="ask", initiative=None):
        sheets = sheets or (thug(), thug())
        self.combat = GAME.combat(Rules(PACK, {CRITICALS.key: criticals}))
        entrants = tuple(map(Entrant, ("Ann", "Bob", "Cy"), ("Us", "Them", "Them"), sheets))
        self.record = FightRecord(self.combat, set_up(self.combat, Scene(), entrants, GivenDice()))
        self.do(Begin(), *(initiative or (10, 5, 1)[: len(sheets)]))

    def do(self, action, *faces):
        return self._take(self.record.plan, action, faces)

    def rule(self, rulings, *faces):
        return self._take(partial(plan_override, self.record), rulings, faces)

    def _take(self, plan, what, faces):
        dice = GivenDice(faces)
        self.record.append(plan(what, dice))
        assert not dice.left
        return self

    def __getitem__(self, who):
        return self.state.combatants[who]

    @property
    def state(self):
        return self.record.state

    @property
    def hp(self):
        return [hp(each.sheet) for each in self.state.combatants.values()]

    @property
    def turn(self):
        return self.state.round, self.combat.current(self.state).id

    @property
    def said(self):
        return " ".join(event.text for event in self.record.last.events if isinstance(event, LogLine))

    @property
    def asked(self):
        return [call.key for call in self.record.last.outcomes if call.ask]

    def offered(self, who):
        return {each.result for each in offers(self.combat, self.state) if each.who.id == who} - {"hold"}

    def chips(self, who):
        return [chip.text for chip in self.combat.wording.chips(self.state, self[who])]

    def why_not(self, action):
        return self.combat.forbidden(self.state, action)


def offers(combat, state):
    """What the grappling table now allows."""
    return GAME.choices(combat).on_offer(state) if combat.choosers(state) else []
