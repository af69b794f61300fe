"""West Sector, in the window."""

from rolecall_gui.games.base import GameUi
from rolecall_gui.games.west_sector.combat.panel import WestSectorPanel
from rolecall_gui.games.west_sector.combat.setup import WestSectorFoeForm, WestSectorSceneEditor
from rolecall_gui.games.west_sector.paper import paper
from rolecall_gui.games.west_sector.sheet.view import WestSectorSheet
from rolecall_gui.games.west_sector.wizard.pages import WestSectorBuilder

UI = GameUi(
    "west-sector",
    WestSectorBuilder,
    WestSectorSheet,
    WestSectorSceneEditor,
    WestSectorFoeForm,
    WestSectorPanel,
    paper,
)
