"""Starts the sample campaigns' encounters, for tests of what surrounds a fight."""

from rolecall.fight.actions import Begin, Several
from rolecall.gamekit.actions import Hurt
from rolecall.library import samples
from tests.gui.interact import click, dialog, pick, tab

ROLES = "The Long Way to Tessaly", "Weighing the cake"
WEST_SECTOR = "Salt Run to Meridian Gate", "Ambush at the water stop"
ENCOUNTER_CRITICAL = "The Vaults of Gorm", "Permits, please"


def start(app, sample):
    samples.install(app.library)
    pick(app.window.campaigns.list, sample[0])
    tab(app.window.tabs, "Encounters")
    pick(app.window.encounters.page.list, sample[1])
    click(app.window.encounters.page, "Start")
    fight = dialog(app.window)
    if not fight.controller.state.round:
        fight.controller.perform(Begin())
    return fight


def ids(fight, *beginnings):
    """The ids of those whose names begin in any of these ways."""
    return tuple(
        each.id for each in fight.controller.state.combatants.values() if each.name.startswith(beginnings)
    )


def fell(fight, *beginnings):
    fight.controller.perform(Several(tuple(Hurt(who, "99", False) for who in ids(fight, *beginnings))))
