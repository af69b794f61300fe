"""West Sector, in the window."""

from rolecall_gui.games.base import GameUi
from rolecall_gui.games.west_sector.fight_forms import WestSectorFoeForm, WestSectorSceneEditor
from rolecall_gui.games.west_sector.panel import TurnPanel
from rolecall_gui.games.west_sector.paper import paper
from rolecall_gui.games.west_sector.sheet import WestSectorSheet
from rolecall_gui.games.west_sector.wizard import WestSectorBuilder

UI = GameUi(
    "west-sector",
    WestSectorBuilder,
    WestSectorSheet,
    WestSectorSceneEditor,
    WestSectorFoeForm,
    TurnPanel,
    paper,
)
