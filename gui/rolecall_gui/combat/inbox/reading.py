"""How one post was read, with a control to correct each part."""

import re
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from rolecall.exchange.posts import reading
from rolecall.fight.posts import Post, PostedRoll
from rolecall.gamekit.posts.inbox import UNUSED, PostedFight
from rolecall.gamekit.posts.rules import Slot
from rolecall.structs import replace
from rolecall_gui.combat.inbox.secrets import SecretsCard
from rolecall_gui.posts.plan_form import PlanForm
from rolecall_gui.widgets.controls import DropDown, Field, button, check, label, narrow_choice, show_text
from rolecall_gui.widgets.layout import clear, column, headed, holder, row
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.text import tr


class PostReading(QWidget):
    """`corrected` carries the post as the GM has changed it."""

    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._fight: PostedFight
        self._post = Post()
        self.doubts = label(look="notice", wrap=True)
        self._dismiss = button(
            tr("It is right"), lambda: self._correct(replace(self._post, doubts=())), "link"
        )
        self.who, self.form = narrow_choice(tr("Whose post")), PlanForm()
        self.prose = Field(tr("Prose"), tr("None"))
        self.repeat = check(tr("Repeat it in the report"), self._set_shared)
        self.secrets = SecretsCard()
        self.secrets.said.connect(self._correct)
        self._has_secrets = button(tr("Keep something secret…"), self._open_secrets, "link")
        self._rolls = QGridLayout()
        self._rolls.setColumnStretch(2, 1)
        self._rolls.setVerticalSpacing(4)
        self._known = holder(
            column(
                self.form,
                headed(tr("Rolls"), self._rolls),
                headed(tr("Prose"), column(self.prose, row(self.repeat, None, self._has_secrets), gap=4)),
                gap=12,
            )
        )
        top = row((self.doubts, 1), self._dismiss)
        self.setLayout(
            column(top, self.secrets, row(label(tr("Whose post")), (self.who, 1)), self._known, None)
        )
        self.who.changed.connect(self._change_who)
        self.form.changed.connect(
            lambda: self._correct(reading.with_plan(self._post, self.form.plan, self._fight))
        )
        self.prose.committed.connect(lambda prose: self._correct(replace(self._post, prose=prose)))

    def show_post(self, fight: PostedFight, post: Post) -> None:
        self._fight, self._post = fight, post
        show_text(self.doubts, "\n".join(fight.doubts(post)))
        self._dismiss.setVisible(bool(post.doubts and not fight.lacks(post)))
        posters = {each.id: each.name for each in fight.posters}
        self.who.offer(posters if post.who in posters else {post.who: tr("Pick one…"), **posters})
        self.who.show_value(post.who)
        self._known.setVisible(bool(post.who))
        self.secrets.show_post(fight, post)
        self._has_secrets.setVisible(self.secrets.isHidden())
        self.repeat.setChecked(post.shared)
        if post.who:
            self.form.show_plan(fight.rules, fight.state, post.who, post.plan, fight.names)
            self.prose.setModified(False)
            self.prose.show_value(post.prose)
            self._show_rolls()

    def _show_rolls(self) -> None:
        """Lists the posted rolls, and then those that the round asks for and the post lacks."""
        focused = self.window().focusWidget()
        name = focused.accessibleName() if focused and self.isAncestorOf(focused) else ""
        clear(self._rolls)
        post, slots = self._post, self._fight.slots(self._post)
        controls: list[QWidget] = [self.form.detail]
        for place, roll in enumerate(post.rolls):
            controls += self._add_posted(place, roll, slots)
        given = {roll.purpose for roll in post.rolls}
        for slot in (each for each in slots if each.usual and each.purpose not in given):
            value = self._value_field(
                tr("{} roll").format(slot.label),
                len(post.rolls),
                PostedRoll(0, slot.label, purpose=slot.purpose),
            )
            self._add_row(
                label(slot.label),
                value,
                tr("Not posted. Rolecall rolls {} if it is needed.").format(slot.dice),
            )
            controls.append(value)
        for before, each in zip(controls, [*controls[1:], self.prose], strict=True):
            self.setTabOrder(before, each)
            if each.accessibleName() == name:
                each.setFocus()

    def _add_posted(self, place: int, roll: PostedRoll, slots: list[Slot]) -> list[QWidget]:
        purposes = {slot.purpose: slot.label for slot in slots} | {UNUSED: tr("Not used")}
        purpose = DropDown(tr("Purpose of roll {}").format(place + 1))
        purpose.offer(purposes if roll.purpose in purposes else {roll.purpose: tr("Pick one…"), **purposes})
        purpose.show_value(roll.purpose)
        purpose.changed.connect(lambda: self._set_roll(place, replace(roll, purpose=purpose.value)))
        value = self._value_field(tr("Result of roll {}").format(place + 1), place, roll)
        value.setText(str(roll.total))
        faces = f"[{', '.join(map(str, roll.faces))}]" if roll.faces and roll.faces != (roll.total,) else ""
        self._add_row(
            purpose, value, " ".join(filter(None, (roll.label and f"“{roll.label}”", roll.dice, faces)))
        )
        if problem := self._fight.roll_problem(self._post, roll):
            self._rolls.addWidget(label(f"⚠ {problem}", "error", wrap=True), self._rolls.rowCount(), 0, 1, 3)
        return [purpose, value]

    def _add_row(self, purpose: QWidget, value: Field, words: str) -> None:
        place = self._rolls.rowCount()
        for at, each in enumerate((purpose, value, label(words, "muted", wrap=True))):
            self._rolls.addWidget(each, place, at)
            each.show()

    def _value_field(self, name: str, place: int, roll: PostedRoll) -> Field:
        field = Field(name, "–")
        field.setFixedWidth(scaled(64))
        field.committed.connect(partial(self._type_roll, place, roll))
        return field

    def _type_roll(self, place: int, roll: PostedRoll, text: str) -> None:
        """A number is the total, and several are the faces. Emptying the field takes the roll out."""
        if not re.fullmatch(r"(?:-?[0-9]{1,6}|[0-9]{1,3}(?:[ ,+]+[0-9]{1,3}){1,99})?", text):
            notify(self, tr("Type the total, or the faces with spaces between, not “{}”.").format(text[:20]))
            return
        numbers = tuple(100 if each == "00" else int(each) for each in re.findall("-?[0-9]+", text))
        typed = PostedRoll(
            sum(numbers),
            roll.label,
            faces=numbers * (len(numbers) > 1),
            purpose=roll.purpose,
            secret=roll.secret,
        )
        self._set_roll(place, *([typed] if numbers else []))

    def _set_roll(self, place: int, *rolls: PostedRoll) -> None:
        old = self._post.rolls
        self._correct(replace(self._post, rolls=(*old[:place], *rolls, *old[place + 1 :])))

    def _set_shared(self) -> None:
        self._correct(replace(self._post, prose=self.prose.value, shared=self.repeat.isChecked()))

    def _open_secrets(self) -> None:
        self._correct(replace(self._post, secrets=()))

    def _change_who(self) -> None:
        if self.who.value != self._post.who:
            self._correct(reading.read_as(self._post, self.who.value, self._fight))

    def _correct(self, post: Post) -> None:
        if post != self._post:
            self.corrected.emit(post)
