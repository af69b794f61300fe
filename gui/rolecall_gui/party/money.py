"""The dialog that pays, charges and splits money."""

from functools import cached_property

from PySide6.QtWidgets import QWidget

from rolecall.gamekit import purses
from rolecall.gamekit.game import AnyGame
from rolecall.library import characters
from rolecall.library.party import party_money
from rolecall.library.party.party_holdings import OUTSIDE, PARTY
from rolecall.model import Character
from rolecall_gui.party.dialog import LedgerForm, Party, group_name
from rolecall_gui.widgets.balance import MOST
from rolecall_gui.widgets.controls import DropDown, Number, narrow_choice
from rolecall_gui.widgets.layout import headed, row
from rolecall_gui.widgets.text import tr

EACH, SPLIT, PURSE = "each", "split", "purse"
_MOST_PREVIEWED = 500  # members, since counting the shares reads their sheets


def currencies(games: list[AnyGame]) -> dict[str, AnyGame]:
    """Returns the first of the games that uses each currency, by its name."""
    found: dict[str, AnyGame] = {}
    for game in games:
        found.setdefault(purses.currency(game), game)
    return found


class MoneyDialog(LedgerForm):
    """Moves money to or from the ticked characters or the purse. `splitting` starts it on the whole purse."""

    def __init__(self, parent: QWidget, shown: Party, splitting: str = "") -> None:
        super().__init__(parent, shown, tr("Money"), tr("Pay"))
        self.amount = Number(
            tr("Amount"), -MOST, MOST, shown.campaign.in_purse(splitting) if splitting else 10
        )
        self.amount.setKeyboardTracking(True)
        ways = {PURSE: tr("The party's purse")}
        if len(shown.ticked) == 1:
            ways = {EACH: shown.ticked[0].name} | ways
        elif shown.ticked:
            who = group_name(shown.ticked)
            ways = {EACH: tr("Each of {}").format(who), SPLIT: tr("{}, split evenly").format(who)} | ways
        self.way, self.source = DropDown(tr("To"), ways), narrow_choice(tr("From"), 14)
        self.way.show_value(SPLIT if splitting else EACH)
        self.way.changed.connect(self.refresh)
        self.source.changed.connect(self._explain)
        self.amount.changed.connect(self._explain)
        ends = row((headed(tr("From"), self.source), 1), (headed(tr("To"), self.way), 1))
        games = {game: name for name, game in currencies(shown.games).items() if splitting in ("", name)}
        self.build(games, headed(tr("Amount"), self.amount), ends)
        self.source.show_value(PARTY if splitting else OUTSIDE)
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())
        self._explain()
        self.amount.setFocus()
        self.amount.selectAll()

    @cached_property
    def _ticked(self) -> list[Character]:
        return characters.get_many(self.library, [each.id for each in self.party.ticked])

    def refresh(self) -> None:
        unit = purses.currency(self.game.value)
        sources = {OUTSIDE: tr("Outside the party")}
        if self.way.value != PURSE:
            sources[PARTY] = tr("The purse ({:,})").format(self.party.campaign.in_purse(unit))
        alike = (
            game
            for game in self.library.games.among(self.party.campaign.games)
            if purses.currency(game) == unit
        )
        self.source.offer(sources | self.party.names(*alike))
        self._explain()

    def _explain(self) -> None:
        amount, unit = self.amount.value(), purses.currency(self.game.value)
        words = tr("In {}. A negative amount goes the other way, as a charge.").format(unit)
        if self.way.value == SPLIT and len(self.party.ticked) > _MOST_PREVIEWED:
            words = tr(
                "In whole shares of {}. What is left over stays with the payer, or in the purse."
            ).format(unit)
        elif self.way.value == SPLIT:
            shares = len(party_money.sharers(self.library.games, self._ticked, self.game.value))
            share, left = divmod(max(0, amount), max(1, shares))
            words = tr("{} shares of {:,} {}.").format(shares, share, unit)
            fate = {
                OUTSIDE: tr("The {:,} left over goes to the purse."),
                PARTY: tr("The {:,} left over stays in the purse."),
            }.get(self.source.value, tr("The {:,} left over stays with the payer."))
            words += " " + (fate.format(left) if left else tr("Nothing is left over."))
        self.note.setText(words)

    def apply(self) -> str:
        terms = self.game.value, self.amount.value(), self.source.value, self.why.value
        if self.way.value == PURSE:
            return party_money.pay_purse(self.library, self.campaign_id, *terms)
        pay = party_money.split if self.way.value == SPLIT else party_money.pay_each
        return pay(self.library, self.campaign_id, [each.id for each in self.party.ticked], *terms)
