"""The forecast of a running fight, from wherever it now stands."""

from PySide6.QtWidgets import QWidget

from rolecall.forecast.simulation import Forecast
from rolecall_gui.combat.controller import FightController
from rolecall_gui.forecast.view import ForecastView
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.text import tr


class ForecastDialog(Dialog):
    """Shows the forecast from where the fight stands. It is not modal, and follows each step."""

    keeps_draft = False

    def __init__(self, parent: QWidget, controller: FightController) -> None:
        super().__init__(parent, tr("Forecast"))
        self._controller = controller
        self.title, self.view = label(look="subtitle", wrap=True), ForecastView()
        closing = row(None, button(tr("Close"), self.close))
        self.setLayout(column(self.title, (Card("", self.view), 1), closing, margin=14))
        resize_for_text(self, 480, 440)
        controller.changed.connect(self._follow)
        controller.gone.connect(self.close)
        self._follow()

    def _follow(self) -> None:
        fight, state = self._controller.fight, self._controller.state
        self.title.setText(tr("From round {}").format(state.round) if state.round else tr("From the start"))
        self.view.tactics.hide()
        waves = fight.record.waves_to_come
        if not odds_shown(fight.rules):
            self.view.show_message(tr("This campaign hides the odds."))
        elif not self._controller.running or (fight.record.combat.is_over(state) and not waves):
            self.view.show_message(tr("The fight is over."))
        else:
            self.view.show_forecast(lambda: Forecast(fight.game.tactics(fight.rules), state, waves=waves))
