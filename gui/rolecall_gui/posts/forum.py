"""The campaign's forum, and the dialog in which text for it is looked over and copied."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rolecall.exchange.forum_text import FORUM, forum_of
from rolecall.library import campaigns
from rolecall.structs import replace
from rolecall_gui.widgets.controls import DropDown, action, button, label, text_area
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.drafts import left_out_of_drafts
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.sending.clipboard import copy_text
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class ForumChoice(DropDown):
    """Shows a campaign's forum, and stores any other that is picked."""

    def __init__(self, workspace: Workspace, campaign_id: str) -> None:
        super().__init__(tr("Forum"), FORUM.choices)
        self._workspace, self._campaign_id = workspace, campaign_id
        self.show_value(forum_of(campaigns.get(workspace.library, campaign_id)))
        self.changed.connect(self._store)
        left_out_of_drafts(self)

    def _store(self) -> None:
        chosen = {FORUM.key: self.value}
        with reporting(self):
            campaign = campaigns.get(self._workspace.library, self._campaign_id)
            self._workspace.saver.edit_campaign(
                campaign, tr("Change the forum"), lambda old: replace(old, options=old.options | chosen)
            )


class PostDialog(Dialog):
    """Shows what `write` returns for the campaign's forum, to be edited and copied."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        campaign_id: str,
        title: str,
        write: Callable[[str], str],
        *tools: QWidget,
    ) -> None:
        super().__init__(parent, title)
        self._write = write
        self.forum = ForumChoice(workspace, campaign_id)
        self.forum.changed.connect(self._rewrite)
        self.text = text_area(title)
        self.text.setPlainText(write(self.forum.value))
        self._forum, self._written = self.forum.value, self.text.toPlainText()
        self._edited: dict[str, str] = {}  # for the forums that are not showing
        copy = button(tr("Copy"), self._copy, "primary", hint="Ctrl+Enter")
        copy.setDefault(True)
        action(self, "", copy.click, "Ctrl+Return")
        hint = label(tr("Edit it as you like before you copy it."), "muted")
        top = row(column(label(title, "subtitle"), hint, gap=0), None, self.forum)
        buttons = row(*tools, None, button(tr("Close"), self.reject), copy)
        self.setLayout(column(top, (self.text, 1), buttons, margin=18, gap=12))
        resize_for_text(self, 900, min(640, 260 + self.text.blockCount() * self.fontMetrics().lineSpacing()))
        copy.setFocus()

    def starting_point(self) -> object:
        """Returns the text without a forum's markup, since the forum can be changed in the dialog."""
        return self.windowTitle(), self._write("text")

    def draft(self) -> dict[str, str]:
        """Returns each text that has been edited, by its forum."""
        text = self.text.toPlainText()
        return self._edited | ({self._forum: text} if text != self._written else {})

    def show_draft(self, draft: dict[str, str]) -> None:
        self._edited = dict(draft)
        self.text.setPlainText(self._edited.pop(self._forum, self._written))

    def _rewrite(self) -> None:
        """Writes it again for another forum. Picking the first again brings back its edits."""
        edited, self._forum = self.draft(), self.forum.value
        self.text.setPlainText(self._write(self._forum))
        self._written = self.text.toPlainText()
        self.show_draft(edited)

    def _copy(self) -> None:
        copy_text(self, self.text.toPlainText(), self.forum.value)
