"""Everything that the window needs from this game, apart from its sheet."""

from rolecall_gui.games.base import GameUi
from rolecall_gui.games.west_sector.combat.lane import Lane
from rolecall_gui.games.west_sector.combat.setup import WestSectorFoeForm
from rolecall_gui.games.west_sector.ships.new_ship import Starships
from rolecall_gui.games.west_sector.ships.paper import paper
from rolecall_gui.games.west_sector.ships.setup import SceneEditorWithShips
from rolecall_gui.games.west_sector.wizard.pages import WestSectorBuilder

UI = GameUi(
    paper,
    WestSectorBuilder,
    SceneEditorWithShips,
    WestSectorFoeForm,
    Lane,
    vehicles=Starships(),
)
