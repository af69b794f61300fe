"""A fight's settings, with what the line-up means for its ships."""

from collections.abc import Sequence

from rolecall.fight.actions import Entrant
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.content import Content
from rolecall.packs.rules import Rules
from rolecall.text import fold, listed
from rolecall_gui.games.west_sector.combat.setup import WestSectorSceneEditor
from rolecall_gui.widgets.controls import label, show_text
from rolecall_gui.widgets.layout import column, holder
from rolecall_gui.widgets.text import tr


class SceneEditorWithShips(WestSectorSceneEditor):
    """In a space battle, the settings for distances give way to a note of each ship's crew."""

    def __init__(self, rules: Rules[Content], scene: Scene | None) -> None:
        super().__init__(rules, scene)
        settings = self.layout()
        assert settings
        self._on_foot, self.ships = holder(settings), label(wrap=True)
        self.setLayout(column(self.ships, self._on_foot, None))
        self.ships.hide()

    def show_entrants(self, entrants: Sequence[Entrant]) -> None:
        super().show_entrants(entrants)
        ships = [each for each in entrants if each.sheet.ship]
        in_space = len({fold(each.side) for each in ships}) > 1
        self._on_foot.setVisible(not in_space)
        if in_space:
            notes = [
                tr("A space battle: position isn't tracked."),
                *(_gaps(each, entrants) for each in ships),
            ]
        else:
            alone = tr("Ships fight only ships. Until the other side has one, no part is taken by {}.")
            notes = [alone.format(listed(each.name for each in ships))] if ships else []
        show_text(self.ships, "\n\n".join(filter(None, notes)))


def _gaps(entrant: Entrant, everyone: Sequence[Entrant]) -> str:
    """Returns what a crewed ship lacks in this line-up, or ""."""
    ship = entrant.sheet.ship
    present = [each for each in everyone if fold(each.side) == fold(entrant.side)]
    absent = [
        f"{member.name} ({tr(member.post)})"
        for member in ship.crew
        if not any(member.who.is_to(each.character_id, each.name) for each in present)
    ]
    if absent:
        return tr("{} lacks {}, who must be on its side to take a post.").format(entrant.name, listed(absent))
    return tr("{} has no Pilot.").format(entrant.name) if ship.is_crewed and not ship.holders("Pilot") else ""
