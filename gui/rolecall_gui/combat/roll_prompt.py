"""Asks for all of a step's real dice on one line, and shows how the line is read as it is typed."""

from html import escape

from PySide6.QtCore import Qt, Signal

from rolecall.errors import RolecallError
from rolecall.fight.calls import Call
from rolecall.fight.pending import Reading
from rolecall.fight.throws import RollRequest, Test
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.combat.controller import FightController
from rolecall_gui.widgets.controls import Field, action, button, label, restyle
from rolecall_gui.widgets.layout import Card, fill, row
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.text import tr

_MOST_ROWS = 13


def call_words(request: RollRequest, call: Call) -> str:
    """Returns how one call was read, such as "total 11" or "12: hit"."""
    throw = call.throw
    if throw.verdict:
        return request.verdicts[throw.verdict]
    rolled = request.as_roll(throw)
    faces = " ".join(str(die.face) for die in rolled.dice)
    if isinstance(request.about, Test):
        verdict, _ = request.about.read(tuple(die.face for die in rolled.dice))
        return f"{faces}: {request.verdicts.get(verdict, verdict).lower()}"
    if not throw.faces:
        return tr("total {}").format(rolled.total)
    return faces if faces == str(rolled.total) else tr("{} on the dice: total {}").format(faces, rolled.total)


class RollPrompt(Card):
    """It shows only while the fight waits for dice. `closed` fires when it goes."""

    closed = Signal()

    def __init__(self, controller: FightController) -> None:
        super().__init__("", look="callout")
        self._controller = controller
        self.reading = Reading((), [])
        self.rolls, self.hint = label(wrap=True), label(look="small", wrap=True)
        self.rolls.setTextFormat(Qt.TextFormat.RichText)  # every word in it is escaped
        self.hint.setMinimumHeight(2 * line_height())
        self.field = Field(tr("Rolls"))
        self.field.take_enter(self._submit)
        self.field.textChanged.connect(self._read)
        rest = button(
            tr("Roll the rest"), self.roll_the_rest, hint=tr("The app rolls what is left (Ctrl+Enter)")
        )
        cancel = button("", controller.cancel, "link", "close", tr("Cancel the roll"))
        action(self, "", self.roll_the_rest, "Ctrl+Return", local=True)
        fill(self.body, self.rolls, row((self.field, 1), rest, cancel, gap=4), self.hint)
        controller.asking.connect(self._ask)
        self.hide()

    def roll_the_rest(self) -> None:
        if not self.reading.problem:
            self._controller.answer(self.reading)

    def _ask(self, typed: str) -> None:
        self.setVisible(self._controller.pending is not None)
        if self._controller.pending is None:
            self.closed.emit()
            return
        self.field.setText(typed)
        self._read()
        self.field.setFocus()

    def _submit(self) -> None:
        if self.reading.is_complete:
            self._controller.answer(self.reading)
        elif not self.reading.problem and self.field.text()[-1:].strip():
            self.field.insert(" ")  # for those who press Enter after each roll

    def _read(self) -> None:
        if (pending := self._controller.pending) is None:
            return
        try:
            reading = pending.read(self.field.text())
        except RolecallError as error:
            reading = replace(self.reading, problem=str(error))
        self.reading, colors = reading, theme.colors()
        rows = [(request, call_words(request, call), colors.good) for request, call in reading.calls]
        rows += [(request, request.dice, colors.muted) for request in reading.missing]
        first = max(0, min(len(reading.calls) - _MOST_ROWS // 2, len(rows) - _MOST_ROWS))
        cells = []
        for place, (request, words, color) in list(enumerate(rows))[first : first + _MOST_ROWS]:
            who, now = escape(self._label(request)), place == len(reading.calls)
            words = f"<span style='color:{colors.accent if now else color}'><b>{escape(words)}</b></span>"
            cells.append(f"<tr><td>{f'<b>▸ {who}</b>' if now else who}</td><td align=right>{words}</td></tr>")
        self.rolls.setText(f"<table width=100% cellspacing=1>{''.join(cells)}</table>")
        self.field.setAccessibleDescription(
            "; ".join(f"{self._label(each)}: {words}" for each, words, _ in rows)
        )
        self.field.setPlaceholderText(tr("Each roll in turn") if len(rows) > 1 else tr("The roll"))
        self.hint.setText(reading.problem or self._advice(reading))
        restyle(self.hint, "error" if reading.problem else "small")

    def _label(self, request: RollRequest) -> str:
        """A group's defences differ only in who is attacking."""
        other = self._controller.state.combatants.get(request.key.other)
        return f"{request.label} ({other.name})" if other and request.key.name == "defence" else request.label

    def _advice(self, reading: Reading) -> str:
        if reading.calls and reading.calls[-1][1].could_be_faces:
            return tr("That is read as the total. For faces, type them as 3+5, or [5].")
        if not reading.missing:
            return tr("Press Enter to take it.")
        request = reading.missing[0]
        if request.verdicts:
            letters = ", ".join(f"{words[0].lower()} {words.lower()}" for words in request.verdicts.values())
            return tr("{}. Type the die, or {}.").format(request.hint, letters)
        several = len(request.sizes) > 1
        return tr("Type the total, or the faces as 3+5.") if several else tr("Type what it comes to.")
