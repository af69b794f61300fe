"""Opens the players' report of a fight's latest round."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rolecall.exchange import forum_text
from rolecall.exchange.posts.report import reported_round, round_report
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall_gui.combat.controller import FightController
from rolecall_gui.posts.forum import PostDialog
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.sending.clipboard import copy_text
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def posted_fight(controller: FightController) -> PostedFight:
    fight = controller.fight
    return PostedFight(
        fight.record, fight.game.post_rules(controller.combat), controller.players, controller.public_names
    )


def open_report(parent: QWidget, workspace: Workspace, controller: FightController) -> None:
    fight, posted = controller.fight, posted_fight(controller)
    number = reported_round(posted)

    def copy_log() -> None:
        forum = dialog.forum.value
        copy_text(dialog, forum_text.fight_log(fight.row.name, fight.record, forum, number), forum)

    hint = tr("Every roll and figure of this round, including what the players are not shown")
    dialog = PostDialog(
        parent,
        workspace,
        fight.row.campaign_id,
        tr("Report of round {}").format(number),
        partial(round_report, fight.row.name, posted, fight.game),
        button(tr("Copy my own full log"), copy_log, "link", hint=hint),
    )
    dialog.open()
