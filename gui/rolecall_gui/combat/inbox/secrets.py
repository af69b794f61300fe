"""Which of a post's acts and rolls the report leaves out."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout

from rolecall.fight.posts import MOVE, Post
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall.structs import replace
from rolecall_gui.widgets.controls import button, check
from rolecall_gui.widgets.layout import Card, clear, holder, row
from rolecall_gui.widgets.text import caption, tr


class SecretsCard(Card):
    """A tick for each act and roll.

    Until the GM has said, all are ticked. `said` carries the changed post.
    """

    said = Signal(object)

    def __init__(self) -> None:
        self._ticks = QGridLayout()
        keep = button(tr("Keep these secret"), self._say)
        nothing = button(tr("No act or roll is secret"), self._say_nothing)
        self._buttons = holder(row(keep, nothing, None))
        super().__init__(tr("Secret from the other players"), self._ticks, self._buttons, look="callout")
        self._post = Post()
        self._acts: dict[str, QCheckBox] = {}
        self._rolls: list[QCheckBox] = []

    def show_post(self, fight: PostedFight, post: Post) -> None:
        self._post, is_waiting = post, post.secrets is None
        self.setVisible(bool(post.who) and (post.may_be_private or not is_waiting))
        if self.isHidden():
            return
        who = fight.state.combatants[post.who]
        move = fight.rules.move(fight.state, who, post.plan)
        titles = {MOVE: move.title if move else tr("Their action")}
        titles |= {
            each.key: each.title
            for each in fight.rules.extras(fight.state, who)
            if each.key in post.plan.extras
        }
        slot = None if is_waiting else self._say
        self._acts = {
            key: check(caption(title), slot, is_waiting or key in (post.secrets or ()))
            for key, title in titles.items()
        }
        self._rolls = [
            check(
                caption(tr("The roll {} {}").format(each.label, each.total).replace("  ", " ")),
                slot,
                is_waiting or each.secret,
            )
            for each in post.rolls
        ]
        clear(self._ticks)
        for place, tick in enumerate([*self._acts.values(), *self._rolls]):
            self._ticks.addWidget(tick, place // 2, place % 2)
        self._buttons.setVisible(is_waiting)

    def _say_nothing(self) -> None:
        for tick in (*self._acts.values(), *self._rolls):
            tick.setChecked(False)
        self._say()

    def _say(self) -> None:
        rolls = (
            replace(each, secret=tick.isChecked())
            for each, tick in zip(self._post.rolls, self._rolls, strict=True)
        )
        secrets = tuple(key for key, tick in self._acts.items() if tick.isChecked())
        self.said.emit(replace(self._post, rolls=tuple(rolls), secrets=secrets))
