"""The questions that the last step puts to the GM."""

from collections.abc import Callable
from functools import partial

from rolecall.fight.context import Rulings
from rolecall.fight.steps import Step
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.fitting import ShortScroller
from rolecall_gui.widgets.layout import Card, clear, column, holder, row
from rolecall_gui.widgets.text import tr


class Questions(ShortScroller):
    """A question never blocks play: taking another step leaves the result as it stands."""

    def __init__(self, override: Callable[[Rulings], object]) -> None:
        self._override = override
        self._cards = column(gap=4)
        super().__init__(holder(self._cards), lambda: self.window().height() // 3)

    def show_step(self, step: Step | None) -> None:
        asked = [each for each in step.outcomes if each.ask] if step else []
        self.setVisible(bool(asked))
        clear(self._cards)
        for each in asked:
            yes = button(tr("Confirm"), partial(self._override, {each.key: "yes"}), "primary")
            no = button(tr("Wave off"), partial(self._override, {each.key: "no"}))
            card = Card("", label(each.ask, wrap=True), row(None, no, yes), look="callout")
            self._cards.addWidget(card)
            card.show()  # at once, so that it is measured
        if asked:
            self.fit()
