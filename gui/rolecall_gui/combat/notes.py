"""What the GM prepared: the actor's notes, the encounter's, and its reminders and reinforcements."""

from PySide6.QtCore import Qt

from rolecall.fight import actions
from rolecall.fight.state import AnyCombatant
from rolecall.fight.steps import Wave
from rolecall.library import characters, roster
from rolecall.packs.layers import entries_in
from rolecall.text import fold, listed
from rolecall_gui.combat.controller import FightController
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.fitting import ShortScroller
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class NotesCard(Card):
    """Shows the actor's notes and the encounter's. It hides when there are none."""

    def __init__(self, workspace: Workspace, controller: FightController) -> None:
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._area = ShortScroller(self.text, self._most_height)
        self.text.setAutoFillBackground(False)  # which the scroll area has just switched on
        super().__init__(tr("Notes"), self._area)
        self._library, self._controller = workspace.library, controller
        self._known: dict[str, str] = {}
        workspace.changed.connect(self._library_changed)

    def refresh(self) -> None:
        controller = self._controller
        actor = controller.combat.current(controller.state) if controller.running else None
        own = self._notes_of(actor) if actor else ""
        parts = (
            f"{actor.stem}: {own}" if actor and own else "",
            controller.fight.record.setup.script.notes,
        )
        self.text.setText("\n".join(filter(None, (part.strip() for part in parts))))
        self._area.fit()
        self.setVisible(bool(self.text.text()))

    def _most_height(self) -> int:
        return min(painting.line_height() * 5, self.window().height() // 8)

    def _library_changed(self) -> None:
        self._known.clear()
        self.refresh()

    def _notes_of(self, who: AnyCombatant) -> str:
        """Returns someone's notes. A copy has those of the roster's or pack's foe of that name."""
        key = who.character_id or fold(who.stem)
        if key not in self._known:
            fight = self._controller.fight
            templates = [] if who.character_id else roster.rows(self._library, fight.row.campaign_id)
            named = (row.id for row in templates if row.kind == "foe" and fold(row.name) == key)
            character = characters.get(self._library, who.character_id or next(named, ""))
            packed = (each.text for each in entries_in(fight.rules.content) if fold(each.name) == key)
            self._known[key] = character.notes if character else next(packed, "")
        return self._known[key]


class Cues(Card):
    """Shows this round's reminders, and any reinforcements that are due.

    Once a side is beaten, the next reinforcements are due whatever the round.
    """

    def __init__(self, controller: FightController) -> None:
        self.text = label(wrap=True)
        self.bring = button(tr("Bring them in"), self._bring_in, icon="crowd")
        super().__init__("", row((self.text, 1), self.bring), look="toast")
        self.body.setContentsMargins(12, 5, 6, 5)
        self._controller = controller

    def refresh(self) -> None:
        state, record = self._controller.state, self._controller.fight.record
        lines = [each.text for each in record.setup.script.reminders if each.round == state.round]
        if wave := self._due():
            arrivals = listed(
                each.name + (f" ×{each.count}" if each.count > 1 else "") for each in wave.entrants
            )
            lines.append(tr("Reinforcements for round {}: {}.").format(wave.round, arrivals))
        self.text.setText("\n".join(lines))
        self.bring.setVisible(wave is not None)
        self.setVisible(bool(lines) and self._controller.running)

    def _due(self) -> Wave | None:
        state, waves = self._controller.state, self._controller.fight.record.waves_to_come
        return (
            waves[0]
            if waves and (waves[0].round <= state.round or self._controller.combat.is_over(state))
            else None
        )

    def _bring_in(self) -> None:
        if wave := self._due():
            self._controller.perform(actions.Join(wave.entrants, wave=wave.round))
