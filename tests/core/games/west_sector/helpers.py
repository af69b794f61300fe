"""Characters and foes for West Sector, and a fight between them."""

from functools import partial

from rolecall.fight.actions import Begin, Entrant
from rolecall.gamekit.actions import UseAbility
from rolecall.games.west_sector import creation, force
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.content import ATTRIBUTES, ArmourEntry, FoeEntry, WeaponEntry
from rolecall.games.west_sector.sheet import HP, Effect, Gain, Sheet, loaded_weapon
from rolecall.games.west_sector.sheet_edits import with_class, with_override
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.fight.scripted import ScriptedFight, scripted
from tests.games import GAMES

GAME = GAMES["west-sector"]
CONTENT = GAME.shipped
WRENCH, PISTOL = "Pipe wrench", "Blaster pistol"
PASS, FAIL = 2, 19  # faces of a d20, against the scores of 10 below
CLAW, GUN = WeaponEntry(name="Claw"), WeaponEntry(name="Gun", reach="Faraway")


def effect(name, turns=1, test="", costs_action=False):
    return Effect(name, turns, entry=CONTENT.condition(name), test=test, costs_action=costs_action)


def hero(kind="Soldier", carries=(WRENCH, PISTOL), armour=0, **fields):
    """Level 1, with 14 HP and scores of 10. A Soldier deals d8."""
    scores = {code: fields.pop(code, 10) for code in ATTRIBUTES}
    sheet = Sheet(
        hp=14,
        scores=scores,
        gains=(Gain("rolled", HP, 14),),
        weapons=tuple(loaded_weapon(find(CONTENT.weapons, name)) for name in carries),
        armour=ArmourEntry(name="Vest", points=armour) if armour else None,
    )
    return replace(with_class(sheet, find(CONTENT.classes, kind)), **fields)


def monster(hd=1, hp=20, attacks=(CLAW, GUN), **fields):
    """With no `hp`, it is rolled on joining."""
    sheet = creation.foe(FoeEntry(name="Orc", hd=hd, attacks=attacks), CONTENT)
    return replace(with_override(sheet, HP, hp), **fields)


def party(name="Ann", sheet=None):
    return Entrant(name, "Party", sheet or hero())


def foes(name="Orc", sheet=None, count=1):
    return Entrant(name, "Foes", sheet or monster(), count=count)


def fight(*entrants, rolls, gap=0):
    """`rolls` are the faces that beginning it takes."""
    table = ScriptedFight(GAME.id, Scene(gap=gap), *entrants, begin=False)
    table.do(Begin(), *rolls)
    return table


def duel(ann=None, orc=None, gap=0, rolls=(PASS,)):
    """Ann (1), who goes first unless she fails initiative, against an Orc (2)."""
    return fight(party(sheet=ann), foes(sheet=orc), rolls=rolls, gap=gap)


def outside(rule, sheet, *faces, **given):
    """The sheet after a rule of `harm` is applied out of a fight."""
    combat, rule = GAME.combat(Rules(CONTENT)), partial(rule, **given)
    return scripted(lambda dice: combat.outside_fight("", "Ann", sheet, dice, rule), faces)[0]


SABER = "Lightsaber"


def adept(*lessons, carries=(SABER,), **fields):
    """An Adept, who deals d6 armed and d4 unarmed, with the forms and powers named."""
    known = [find((*CONTENT.forms, *CONTENT.powers), name) for name in lessons]
    return force.with_lessons(hero("Adept", carries, **fields), known)


def ability(table, name, *targets, who=1, **fields):
    """The action that uses someone's ability or power."""
    held = table.combat.abilities_of(table.state.combatants[who].sheet)
    return UseAbility(who, next(each.entry for each in held if each.entry.name == name), targets, **fields)
