"""Exports the selection, a campaign, or its set-up."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.library import characters, sharing
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.library.transfer.omissions import Omissions
from rolecall.model import Campaign, Character
from rolecall.text import counted
from rolecall_gui.transfer import FORMATS
from rolecall_gui.transfer.copies import copy_name, copy_titles
from rolecall_gui.transfer.formats import export_bytes
from rolecall_gui.widgets.controls import DropDown
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import headed, holder
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.sending import files
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def export_setup(parent: QWidget, library: Library, campaign: Campaign) -> None:
    """Asks for a file name, and saves the campaign's rules there for its players to import."""
    omissions = Omissions(library)

    def make() -> bytes:
        return write_bundle(omissions.checked(exporting.bundle_setup(library, campaign)))

    files.save_as(parent, tr("{} set-up").format(campaign.name), ".rolecall", make, omissions=omissions)


class ExportDialog(Form):
    keeps_draft = False  # so that it never opens on the full copy

    def __init__(self, parent: QWidget, workspace: Workspace, campaign: Campaign, ids: Sequence[str]) -> None:
        from rolecall_gui.printing import pdf

        self._library, self._campaign, self._ids, self._parent = workspace.library, campaign, ids, parent
        only = characters.get(self._library, ids[0]) if len(ids) == 1 else None
        self._title = only.name if only else campaign.name
        selection = {
            "selection": only.name if only else tr("The {} selected").format(counted(len(ids), "character"))
        }
        titles = copy_titles()
        whole = {
            "players": titles["players"],
            "setup": tr("Only the set-up, for players"),
            "gm": titles["gm"],
        }
        self.what = DropDown(tr("What"), selection | whole if ids else whole)
        self.format = DropDown(tr("Format"), {key: tr(title) for key, (title, _) in FORMATS.items()})
        self.paper = DropDown(tr("Paper"), {each: each for each in pdf.PAPERS})
        self.paper.show_value(pdf.chosen_paper())
        self._paper = holder(headed(tr("Paper"), self.paper))
        fields = headed(tr("What"), self.what), headed(tr("Format"), self.format), self._paper, None
        super().__init__(parent, tr("Export"), tr("Export…"), self._export, *fields)
        self.what.changed.connect(self._refresh)
        self.format.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self.what.value == "setup":
            self.format.show_value("rolecall")
        self.format.setEnabled(self.what.value != "setup")
        self._paper.setVisible(self.format.value == "pdf")

    def _export(self) -> None:
        from rolecall_gui.printing import pdf

        library, format_id = self._library, self.format.value
        if self.what.value == "setup":
            export_setup(self._parent, library, self._campaign)
            return
        campaign, whose, omissions = self._campaign, self.what.value, Omissions(library)
        whole, copies = [campaign] if whose == "gm" else [], None
        group: Sequence[Character]
        with progress(self, tr("Gathering…")):
            if whose == "players":
                copies = [sharing.copy_of(library, campaign)]
                group = copies[0].characters
                omissions.check_players_copy(campaign, copies[0])
            elif whole:
                group = exporting.members(library, campaign)
                omissions.check_members(whole, group)
            else:
                group = characters.get_many(library, self._ids)
                omissions.check_characters(self._ids, group)
        if omissions and not group and not (whose != "selection" and format_id == "rolecall"):
            raise RolecallError(tr("Nothing was written. {}").format(omissions))
        title = self._title if whose == "selection" else campaign.name

        def make() -> bytes:
            with progress(self, tr("Exporting…")) as advance:
                return export_bytes(
                    library,
                    format_id,
                    title,
                    group,
                    whole,
                    self.paper.value,
                    lambda done: advance(done, len(group)),
                    omissions,
                    copies,
                )

        files.save_as(
            self._parent,
            title if whose == "selection" else copy_name(title, whose),
            FORMATS[format_id][1],
            make,
            pdf.missing_font_warning(group) if format_id == "pdf" else "",
            omissions,
        )
