"""Shows a forecast, and redraws it as more fights are simulated."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.forecast.result import ForecastResult, Risk
from rolecall.forecast.simulation import Forecast
from rolecall.text import listed, percent
from rolecall_gui.forecast.charts import Bar, Bars, Histogram
from rolecall_gui.forecast.job_runner import JobRunner
from rolecall_gui.widgets.controls import button, label, show_text
from rolecall_gui.widgets.layout import column, headed, holder, row
from rolecall_gui.widgets.text import tooltip, tr

_SIDE_COLORS = ("good", "harm", "accent", "ruling")


class ForecastView(QWidget):
    """Runs a forecast and charts the wins, rounds and risks. `result` holds the figures on screen."""

    refreshed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.forecast: Forecast | None = None
        self.result: ForecastResult | None = None
        self.job_runner = JobRunner(self)
        self.job_runner.progressed.connect(self._refresh)
        self.wins = Bars(tr("Chance to win"), 3, bold=True)
        self.rounds, self.length = Histogram(tr("Rounds")), label(look="muted")
        self.risks, self._risk_title = Bars(tr("Risk to each character"), 5), label(look="heading")
        self.status, self.tactics = label(look="muted", wrap=True), label(look="muted", wrap=True)
        wins = headed(tr("Chance to win"), (self.wins, 1))
        rounds = headed(tr("Ends in round"), (self.rounds, 1), self.length)
        risks = column(self._risk_title, (self.risks, 1), gap=4)
        self.deciding, self.unweighed = label(wrap=True), label(look="muted", wrap=True)
        notes = column(self.deciding, self.unweighed, gap=2)
        self._charts = holder(column(row((wins, 3), (rounds, 2), gap=18), notes, (risks, 1), gap=8))
        policy = self._charts.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that nothing jumps as the line-up changes
        self._charts.setSizePolicy(policy)
        self._explain = button(tr("Tactics"), self._toggle_tactics, "link", hint=tr("How the forecast plays"))
        self.setLayout(column(row((self.status, 1), self._explain), (self._charts, 1), self.tactics, gap=6))
        self.tactics.hide()
        self.show_message("")

    def show_forecast(self, make: Callable[[], Forecast]) -> None:
        """Starts the forecast that `make` returns. If `make` raises, its message replaces the charts."""
        try:
            forecast = make()
        except RolecallError as error:
            self.show_message(str(error))
            return
        self.show_message(tr("Working it out…"))
        self.forecast = forecast
        forecast.stops_when_sure = forecast.explains = True
        self.tactics.setText(tr(forecast.tactics.statement))
        self._explain.show()
        self.job_runner.run(forecast)
        self._refresh()  # it may have been begun elsewhere

    def show_message(self, text: str) -> None:
        """Stops the forecast, and shows `text` in place of the charts."""
        self.forecast = self.result = None
        self.job_runner.run(None)
        self.status.setText(text)
        self._charts.hide()
        self._explain.setVisible(bool(self.tactics.text()))

    def _toggle_tactics(self) -> None:
        self.tactics.setVisible(self.tactics.isHidden())

    def _refresh(self) -> None:
        if self.forecast is None or (result := self.forecast.result) is None:
            return
        self.result = result
        self._show_wins(result)
        self._show_rounds(result)
        risks = sorted(result.risks, key=lambda risk: -round(risk.down, 2))
        self.risks.show_bars([_risk_bar(result, risk) for risk in risks])
        title = tr("Goes down · dies") if self.forecast.tactics.lethal else tr("Goes down")
        self._risk_title.setText(title.upper() if risks else "")
        self.status.setText(_basis(result, self.forecast.done))
        show_text(self.deciding, result.deciding_line)
        show_text(self.unweighed, result.unweighed_line)
        self.unweighed.setToolTip(tooltip(listed(result.unweighed)))
        self._charts.show()
        self.refreshed.emit()

    def _show_wins(self, result: ForecastResult) -> None:
        bars = [
            Bar(side, chance, result.percent(chance), _SIDE_COLORS[place % 4], result.margin_of(chance))
            for place, (side, chance) in enumerate(result.wins.items())
        ]
        if result.draws:
            bars.append(Bar(tr("Draw"), result.draws, percent(result.draws), "faint"))
        self.wins.show_bars(bars)

    def _show_rounds(self, result: ForecastResult) -> None:
        self.rounds.show_chances(result.endings, result.over_by(0.002), result.over_by(0.99))
        early, middle, late = map(result.over_by, (0.1, 0.5, 0.9))
        words = tr("About {}").format(middle) + (
            tr(", mostly {}–{}").format(early, late) if late > early else ""
        )
        self.length.setText(words)
        self.rounds.setAccessibleDescription(words)


def _risk_bar(result: ForecastResult, risk: Risk) -> Bar:
    figure = result.percent(risk.down) + ("" if risk.dead is None else f" · {result.percent(risk.dead)}")
    return Bar(risk.name, risk.down, figure, "ruling", worst=risk.dead or 0.0)


def _basis(result: ForecastResult, done: bool) -> str:
    """Returns a sentence on how accurate the result is."""
    if result.exact:
        return tr("Solved exactly.")
    if result.stopped_early:
        return tr("Sure to within ±{:.0%} after {:,} trial fights.").format(result.margin, result.fights)
    words = tr("Margin of error ±{:.1%}. Trial fights: {:,}").format(result.margin, result.fights)
    return words + ("." if done else "…")
