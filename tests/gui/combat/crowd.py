"""A crowded fight in each game: four sample characters against a Boss and eight minions."""

from rolecall.dice.sources import RandomDice
from rolecall.fight.actions import Entrant, Reorder
from rolecall.fight.record import set_up
from rolecall.fight.steps import NO_SCRIPT
from rolecall.games.encounter_critical.sheet import foe
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.sheet import Gear
from rolecall.library import samples
from rolecall.library.fighting import encounters, fights
from rolecall.packs.entries import find
from rolecall.structs import replace
from tests.core.games.roles import helpers as roles
from tests.core.games.west_sector import helpers as west
from tests.gui.combat.helpers import roll
from tests.gui.interact import dialog, settle

ROLES, WEST, CRITICAL = GAME_IDS = "roles", "west-sector", "encounter-critical"
BOSS, MINIONS = 5, range(6, 14)
FOES = {  # the Boss, and a minion
    ROLES: (roles.sheet(roles.role(dice=6)), roles.sheet(roles.role(dice=2))),
    WEST: (west.monster(hd=4, hp=30, attacks=(west.GUN,)), west.monster(hp=5, attacks=(west.GUN,))),
    CRITICAL: (foe(40, 60, 30), foe(5, 40, 30)),
}


def with_grenades(sheet):
    return replace(sheet, gear=(Gear(find(west.CONTENT.gear, "Frag grenade"), 2),), features=())


def open_crowd(app, game_id, alike=True, script=NO_SCRIPT, equip=lambda sheet: sheet, minions=8):
    """Opens the fight at 1366×768, less a title bar. `equip` changes the first character's sheet."""
    campaign = next(each for each in samples.install(app.library) if each.games == (game_id,))
    ready = encounters.get_ready(app.library, campaign, campaign.encounters[0])
    first, *others = [each for each in ready.entrants if each.side == "Party"][:4]
    boss, minion = FOES[game_id]
    crowd = [Entrant("Minion", "Foes", minion, count=minions)]
    if not alike:
        crowd = [
            Entrant(f"Minion {letter}", "Foes", minion) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:minions]
        ]
    entrants = (replace(first, sheet=equip(first.sheet)), *others, Entrant("Boss", "Foes", boss), *crowd)
    scene = Scene() if game_id == WEST else ready.scene
    setup = set_up(ready.game.combat(ready.rules), scene, entrants, RandomDice(1), script)
    app.window.fights.open_fight(fights.start(app.library, campaign.id, game_id, "Crowd", setup))
    fight = dialog(app.window)
    fight.resize(1366, 730)
    settle()
    return fight


def health(fight, *ids):
    return [fight.fight.game.health(fight.controller.state.combatants[who].sheet).now for who in ids]


def begun(app, game_id, **choices):
    """Opens the fight at the first character's turn. The others follow, and then the foes."""
    fight = open_crowd(app, game_id, **choices)
    state = fight.controller.state
    if game_id == WEST:
        roll(app, fight, "Begin the fight", 1, 1, 1, 1)
    elif game_id == CRITICAL:
        fight.controller.perform(Reorder(tuple(sorted(state.order))))
    app.window.workspace.dice.source = RandomDice(1)
    return fight
