"""Sends the journal out: a recap for a forum or for paper, and a folder of Markdown."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rolecall.exchange.journal import recap, vault
from rolecall.library import characters, journal_links, sharing
from rolecall.library.library import Library
from rolecall.library.transfer.omissions import Omissions
from rolecall.model import Campaign
from rolecall.text import counted
from rolecall_gui.printing.prose import preview_markdown
from rolecall_gui.transfer.copies import copy_name, copy_titles
from rolecall_gui.widgets.controls import DropDown, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.sending.files import ask_folder, confirm_export
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def print_recap(parent: QWidget, workspace: Workspace, campaign: Campaign, ids: Sequence[str]) -> None:
    copy = sharing.pages_of(workspace.library, campaign, ids)
    preview_markdown(parent, workspace, campaign.name, recap.for_paper(copy, ids))


def export_folder(parent: QWidget, library: Library, campaign: Campaign) -> None:
    """Asks whose copy it is and where it goes, and writes the journal there as a new folder."""

    def export() -> None:
        if chosen := ask_folder(form, tr("Choose where to put the folder")):
            omissions = Omissions(library)
            with progress(form, tr("Writing the journal…")):
                texts = journal_links.vault_files(library, campaign, whose.value == "gm", omissions)
            files = vault.with_pictures(texts, lambda key: characters.portrait(library, key))
            folder = vault.save(chosen, copy_name(campaign.name, whose.value), files)
            saved = tr("Saved {} in {}.").format(counted(len(files), tr("file")), folder)
            confirm_export(parent, saved, omissions)

    words = tr(
        "This makes a new folder, with a Markdown file for each page and for the characters that they link "
        "to. Obsidian opens it as a vault."
    )
    whose = DropDown(tr("Whose copy"), copy_titles())
    form = Form(
        parent, tr("Export the journal"), tr("Choose a place…"), export, label(words, wrap=True), whose
    )
    form.open()
