"""The dialogs that move gear between members and the stash, and out of the stash for good."""

from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.library import characters
from rolecall.library.party import party_gear, party_members
from rolecall.library.party.party_holdings import MOST_AT_ONCE, PARTY, amount_of
from rolecall.model import STATES, Goods
from rolecall_gui.party.dialog import LedgerForm, Party, titled
from rolecall_gui.widgets.balance import MOST
from rolecall_gui.widgets.controls import Number, narrow_choice
from rolecall_gui.widgets.layout import headed, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr


class PassGearDialog(LedgerForm):
    """Passes gear. It starts on the first who is ticked, or on a line of the stash if given `stashed`."""

    def __init__(self, parent: QWidget, shown: Party, stashed: Goods | None = None) -> None:
        super().__init__(parent, shown, tr("Pass gear"), tr("Pass it"))
        self._departed = party_members.departed(self.library, self.campaign_id)
        self.giver, self.receiver = narrow_choice(tr("From"), 14), narrow_choice(tr("To"), 14)
        self.possessions = Picker(tr("What to pass"), lines=1, empty=tr("There is nothing to pass on."))
        self.count = Number(tr("How many"), 1, 1)
        self.giver.changed.connect(self.refresh)
        self.possessions.changed.connect(self._show_count)
        self.possessions.chosen.connect(self.confirm.click)
        self.possessions.setMinimumHeight(170)
        people = row(
            (headed(tr("From"), self.giver), 1),
            (headed(tr("To"), self.receiver), 1),
            headed(tr("How many"), self.count),
        )
        games = (
            [self.library.games[stashed.game]]
            if stashed and stashed.game in self.library.games
            else shown.games_of(shown.everyone)
        )
        self.build(titled(games or shown.games), people, (self.possessions, 1))
        self.note.hide()
        self.giver.show_value(PARTY if stashed else next((each.id for each in shown.ticked), None))
        self.refresh()
        self.receiver.setCurrentIndex(0)
        if stashed:
            self.possessions.select([stashed])
        (self.receiver if stashed else self.possessions).setFocus()

    def refresh(self) -> None:
        game = self.game.value
        holders = self.party.names(game) | {PARTY: tr("The stash")}
        departed = {
            each.id: f"{each.name} ({tr(STATES[each.state]).lower()})"
            for each in self._departed
            if game.id in each.games
        }
        self.giver.offer(holders | departed)
        self.receiver.offer({key: name for key, name in holders.items() if key != self.giver.value})
        held = [each for each in self.party.campaign.stash if each.game == game.id and each.count > 0]
        if self.giver.value != PARTY:
            who = characters.get(self.library, self.giver.value)
            held = game.party.possessions(who.sheets[game.id]) if who and game.id in who.sheets else []
        self.possessions.offer(
            [PickerItem(each, amount_of(each.name, each.count), aside=tr(each.kind)) for each in held]
        )
        self._show_count()

    def _show_count(self) -> None:
        self.count.setMaximum(
            min(MOST_AT_ONCE, self.possessions.value.count) if self.possessions.value else 1
        )
        self.count.setEnabled(self.count.maximum() > 1)

    def apply(self) -> str:
        thing, giver, taker = self.possessions.value, self.giver.value, self.receiver.value
        if thing is None:
            raise RolecallError(tr("Pick something to pass on."))
        if taker is None:
            raise RolecallError(tr("Nobody on show has a {} sheet to take it.").format(self.game.value.title))
        terms = thing, self.count.value(), self.why.value
        if giver == PARTY:
            return party_gear.take_from_stash(self.library, self.campaign_id, taker, *terms)
        return party_gear.hand_over(self.library, self.campaign_id, giver, taker, self.game.value, *terms)


class SellDialog(LedgerForm):
    """Takes something out of the stash for good, for money or for nothing."""

    def __init__(self, parent: QWidget, shown: Party, stashed: Goods) -> None:
        super().__init__(parent, shown, tr("Sell or drop {}").format(stashed.name), tr("Remove it"))
        self._stashed = stashed
        self.count = Number(tr("How many"), 1, min(MOST, stashed.count))
        self.proceeds = Number(tr("Sold for, in all"), 0, MOST)
        self.note.setText(tr("The money goes to the purse. Leave it at 0 for something used up or lost."))
        fields = ((headed(each.accessibleName(), each), 1) for each in (self.count, self.proceeds))
        self.build({}, row(*fields))
        self.proceeds.setFocus()
        self.proceeds.selectAll()

    def apply(self) -> str:
        terms = self._stashed, self.count.value(), self.proceeds.value(), self.why.value
        return party_gear.remove_from_stash(self.library, self.campaign_id, *terms)
