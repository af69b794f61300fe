"""The changes that an import would make to one record: a tick for each, and a question for each conflict."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from rolecall.library.merging.questions import prompt_for
from rolecall.library.transfer.incoming import Incoming
from rolecall.merge.changes import Answer, Change
from rolecall_gui.widgets.controls import button, label, show_text
from rolecall_gui.widgets.layout import Scroller, clear, column, holder, row
from rolecall_gui.widgets.text import tr
from rolecall_gui.widgets.tickable import Tickable, radio_card

_AT_ONCE = 40  # changes that are put into words before the user asks for more


class MergePreview(QWidget):
    """Shows how a file's copy merges into the library's. `answered` carries the Incoming after each click."""

    answered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._incoming: Incoming | None = None
        self._waiting: list[Change] = []
        self.lead = label(look="muted", wrap=True)
        self._lines = column(gap=8)
        self._more = button(tr("Show more changes"), self._show_more, "link")
        page = column(self.lead, self._lines, row(self._more, None), None, margin=10, gap=10)
        self._scroller = Scroller(holder(page))
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._scroller))

    def show_incoming(self, incoming: Incoming) -> None:
        """Lists the questions first. The record that `answered` has just carried is not drawn again."""
        if incoming is self._incoming:
            return
        self._incoming = incoming
        clear(self._lines)
        merging = incoming.choice in ("add", "update")
        changes = incoming.lasting_changes if merging else []
        self._waiting = sorted(changes, key=lambda change: not change.conflict)
        show_text(self.lead, _lead(incoming))
        for question in incoming.other_questions[:_AT_ONCE]:
            words = tr("{} This waits for you as an open question.").format(prompt_for(question))
            self._lines.addWidget(label(words, "notice", wrap=True))
        self._show_more()
        self._scroller.verticalScrollBar().setValue(0)

    def _show_more(self) -> None:
        assert self._incoming is not None
        shown, self._waiting = self._waiting[:_AT_ONCE], self._waiting[_AT_ONCE:]
        for change in shown:
            worded = self._incoming.in_words(change)
            if change.conflict:
                self._lines.addWidget(self._question(change, worded.subject, worded.effects))
            else:
                self._lines.addWidget(self._tick(change, worded.effects["theirs"]))
        self._more.setVisible(bool(self._waiting))

    def _tick(self, change: Change, words: str) -> QWidget:
        box = QCheckBox()
        box.setChecked(change.answer == "theirs")
        return Tickable(box, words, lambda: self._answer(change, "theirs" if box.isChecked() else "mine"))

    def _question(self, change: Change, subject: str, effects: dict[Answer, str]) -> QWidget:
        titles = {"mine": tr("Mine — {}"), "theirs": tr("Theirs — {}"), "both": tr("Both changes — {}")}
        assert self._incoming is not None
        replies: dict[str, Answer | None] = {
            titles[each].format(words): each for each, words in effects.items()
        }
        if self._incoming.can_wait(change):
            replies[tr("Keep both for now, and ask me later")] = None
        chosen = None if self._incoming.is_open(change) else change.answer
        prompt = tr("You both changed {}. Which stays?").format(subject)
        return radio_card(prompt, replies, chosen, partial(self._answer, change))

    def _answer(self, change: Change, answer: Answer | None) -> None:
        assert self._incoming is not None
        self._incoming = self._incoming.answered({change.path: answer})
        self.answered.emit(self._incoming)


def _lead(incoming: Incoming) -> str:
    if incoming.deleted == "there":
        return tr("It has been deleted from the file's campaign, and you have not edited it since.")
    if incoming.deleted == "here":
        return tr("You deleted it, and nobody has edited it since. Pick Add to bring it back.")
    if incoming.choice == "replace":
        return tr("The file's version is taken whole, in place of yours.")
    if incoming.choice == "copy":
        return tr("Yours stays as it is, and the file's version is added beside it.")
    if incoming.has_news and not incoming.merged.changes:
        return tr("Only its open questions change.")
    if not incoming.merged.changes:
        older = incoming.status == "older"
        return (
            tr("The file's copy is older than yours, so nothing changes.")
            if older
            else tr("Nothing differs.")
        )
    if not incoming.lasting_changes:
        return tr("The changes cancel out, so yours stays as it is.")
    if incoming.choice == "keep":
        return tr("Yours stays as it is. Pick Update to go through the file's changes.")
    words = tr("Untick any change that you don't want.")
    if incoming.status == "both changed":
        words = tr("Your own changes are kept.") + " " + words
    if incoming.guessed:
        words += " " + tr("The file doesn't say which of your versions it comes from, so check them.")
    return words
