"""The open questions that merges have left, each with its replies."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rolecall.library.library import Library
from rolecall.library.merging import questions
from rolecall.library.merging.questions import Asked, Reply
from rolecall.library.storage.change_log import Changes
from rolecall.model import Campaign
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Scroller, clear, column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr
from rolecall_gui.widgets.tickable import radio_card
from rolecall_gui.workspace import Workspace


class QuestionCards(QWidget):
    """Shows the first few questions, and is hidden if there are none. A card is `named` after its record."""

    def __init__(self, library: Library, most: int, named: bool) -> None:
        super().__init__()
        self._library, self._most, self._named = library, most, named
        self._shown: Sequence[Asked] = ()
        self._picked: dict[str, Reply] = {}
        self._cards = column(gap=8)
        self.setLayout(self._cards)
        self.hide()

    def show_questions(self, asked: Sequence[Asked]) -> None:
        if asked == self._shown or not (asked or self._shown):
            return
        self._shown = asked
        clear(self._cards)
        for each in asked[: self._most]:
            self._cards.addWidget(self._card(each))
        if more := len(asked[self._most :]):
            self._cards.addWidget(label(tr("{} more after this.").format(more), "muted"))
        self.setVisible(bool(asked))

    def _card(self, asked: Asked) -> QWidget:
        prompt = f"{asked.record.name}: {asked.prompt}" if self._named else asked.prompt
        replies = {each.words: each for each in asked.replies}
        card = radio_card(
            prompt, replies, self._chosen(asked), partial(self._picked.__setitem__, asked.question.id)
        )
        card.body.addLayout(row(None, button(tr("Answer"), partial(self._answer, asked))))
        return card

    def _chosen(self, asked: Asked) -> Reply:
        """Returns the reply that was picked, even if it has been worded anew since, or else the first."""
        picked = self._picked.get(asked.question.id, asked.replies[0])
        return next((each for each in asked.replies if each.option == picked.option), asked.replies[0])

    def _answer(self, asked: Asked) -> None:
        with reporting(self):
            questions.answer(self._library, asked, self._chosen(asked))


class QuestionsDialog(Dialog):
    """Every open question in a campaign. It closes once the last is answered."""

    keeps_draft = False

    def __init__(self, parent: QWidget, workspace: Workspace, campaign: Campaign) -> None:
        super().__init__(parent, tr("Open questions"))
        self._library, self._campaign = workspace.library, campaign
        self.cards = QuestionCards(workspace.library, most=20, named=True)
        lead = tr("Files that were swapped disagree on these. Every value is kept until somebody answers.")
        heading = label(self.windowTitle(), "subtitle"), label(lead, "muted", wrap=True)
        body = Scroller(holder(column(self.cards, None)))
        buttons = row(None, button(tr("Close"), self.accept))
        self.setLayout(column(*heading, (body, 1), buttons, margin=18, gap=12))
        resize_for_text(self, 620, 520)
        workspace.changed.connect(self._refresh)
        self.cards.show_questions(questions.in_campaign(self._library, campaign))

    def _refresh(self, _: Changes) -> None:
        with reporting(self):
            asked = questions.in_campaign(self._library, self._campaign)
            self.cards.show_questions(asked)
            if not asked:
                self.accept()
