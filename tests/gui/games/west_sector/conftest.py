import pytest

from rolecall.library import samples
from tests.gui.interact import pick


@pytest.fixture
def window(app):
    """The West Sector sample, with Juno's sheet open: level 2, 17 HP, armour 4, STR 13 and DEX 15."""
    samples.install(app.library)  # the button would first open another game's sheet, which is slow
    pick(app.window.campaigns.list, "Salt Run to Meridian Gate")
    pick(app.window.roster.table, "Juno Okafor")
    return app.window


@pytest.fixture
def sheet(app):
    """Reads a sheet from the library."""
    return lambda name="Juno Okafor": app.stored(name).sheets["west-sector"]
