"""Posts the party's status outside a fight."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rolecall.exchange.posts.status import party_status
from rolecall.model import Character
from rolecall_gui.posts.forum import PostDialog
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def open_status(parent: QWidget, workspace: Workspace, party: Sequence[Character]) -> None:
    write = partial(party_status, workspace.library.games, tr("The party"), party)
    PostDialog(parent, workspace, party[0].campaign_id, tr("The party's status"), write).open()
