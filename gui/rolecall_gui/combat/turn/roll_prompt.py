"""Asks for all of a step's real dice on one line, and shows how the line is read as it is typed."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt, Signal

from rolecall.errors import RolecallError
from rolecall.fight.calls import Call, wanted
from rolecall.fight.pending import CallReading
from rolecall.fight.state import AnyState
from rolecall.fight.throws import RollRequest, Test
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.combat.controller import FightController
from rolecall_gui.widgets.controls import Field, action, button, label, restyle
from rolecall_gui.widgets.layout import Card, fill, row
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.text import tooltip, tr

_MOST_ROWS = 13
_OTHER_LINES = 22  # of text that the rest of the column needs. Each row may wrap to two


def call_words(request: RollRequest, call: Call) -> str:
    """Returns how one call was read, such as "total 11" or "12: hit"."""
    throw = call.throw
    if throw.verdict:
        return request.verdicts[throw.verdict]
    rolled = request.as_roll(throw)
    faces = " ".join(str(die.face) for die in rolled.dice)
    if isinstance(request.about, Test) and request.callable_verdicts == request.verdicts:
        verdict, _ = request.about.read(tuple(die.face for die in rolled.dice))
        return f"{faces}: {request.verdicts.get(verdict, verdict).lower()}"
    if not throw.faces:
        return tr("total {}").format(rolled.total)
    return faces if faces == str(rolled.total) else tr("{} on the dice: total {}").format(faces, rolled.total)


def roll_titles(requests: Sequence[RollRequest], state: AnyState) -> list[str]:
    """Returns a title for each roll. In a group's attack, each names the attacker whom it is for."""
    attackers = {each.key.other for each in requests if each.key.name == "defence"}
    titles = []
    for each in requests:
        attacker = state.combatants.get(each.key.other if each.key.name == "defence" else each.key.who)
        if len(attackers) > 1 and attacker and attacker.name not in each.label:
            titles.append(f"{each.label} ({attacker.name})")
        else:
            titles.append(each.label)
    return titles


class RollPrompt(Card):
    """Takes the dice that the fight is waiting for. `closed` fires when it hides again."""

    closed = Signal()

    def __init__(self, controller: FightController) -> None:
        super().__init__("", look="callout")
        self._controller = controller
        self.reading = CallReading((), [])
        self.title = label(look="small", wrap=True)
        self.rolls, self.hint = label(wrap=True), label(look="small", wrap=True)
        self.rolls.setTextFormat(Qt.TextFormat.RichText)  # every word in it is escaped
        self.hint.setMinimumHeight(2 * line_height())
        self.field = Field(tr("Rolls"))
        self.field.setToolTip(tooltip(tr("Type ? for any roll that the app should make.")))
        self.field.take_enter(self._submit)
        self.field.textChanged.connect(self._read)
        rest = button(
            tr("Roll the rest"), self.roll_the_rest, hint=tr("The app rolls what is left (Ctrl+Enter)")
        )
        cancel = button("", controller.cancel, "link", "close", tr("Cancel the roll"))
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            action(self, "", self.roll_the_rest, keys, local=True)
        fill(self.body, self.title, self.rolls, row((self.field, 1), rest, cancel, gap=4), self.hint)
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
        elif (self.reading.is_unfinished or not self.reading.problem) and self.field.text()[-1:].strip():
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
        rows += [
            (request, f"{request.dice}: {tr(wanted(request))}", colors.muted) for request in reading.missing
        ]
        titles = roll_titles([request for request, _, _ in rows], self._controller.state)
        most = max(4, min(_MOST_ROWS, (self.window().height() // line_height() - _OTHER_LINES) // 2))
        self.title.setText(pending.title)
        first = max(0, min(len(reading.calls) - most // 2, len(rows) - most))
        cells = []
        for place, (_, words, color) in list(enumerate(rows))[first : first + most]:
            who, now = escape(titles[place]), place == len(reading.calls)
            words = f"<span style='color:{colors.accent if now else color}'><b>{escape(words)}</b></span>"
            cells.append(f"<tr><td>{f'<b>▸ {who}</b>' if now else who}</td><td align=right>{words}</td></tr>")
        if (unlisted := len(rows) - first - most) > 0:
            cells.append(f"<tr><td>{escape(tr('and {} more').format(unlisted))}</td></tr>")
        self.rolls.setText(f"<table width=100% cellspacing=1>{''.join(cells)}</table>")
        self.field.setAccessibleDescription(
            "; ".join(f"{title}: {words}" for title, (_, words, _) in zip(titles, rows, strict=True))
        )
        self.field.setPlaceholderText(tr("Each roll in turn") if len(rows) > 1 else tr("The roll"))
        self.hint.setText(reading.problem or self._advice(reading))
        restyle(self.hint, "error" if reading.problem and not reading.is_unfinished else "small")

    def _advice(self, reading: CallReading) -> str:
        if not reading.missing:
            return tr("Press Enter to take it.")
        request = reading.missing[0]
        faces = tr("the face") if len(request.sizes) == 1 else tr("each face")
        if verdicts := request.callable_verdicts.values():
            letters = ", ".join(f"{words[0].lower()} ({words.lower()})" for words in verdicts)
            return tr("{}. Type {}, or {}.").format(request.hint, faces, letters)
        if request.is_test:
            return tr("Type {}.").format(faces)
        low, high = request.total_range
        return tr("Type {}, with no bonus. A total goes as ={}.").format(faces, (low + high) // 2)
