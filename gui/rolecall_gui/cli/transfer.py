"""The import and export commands."""

import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.exchange.files import save
from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import file_bytes, read_source
from rolecall.model import Character
from rolecall.text import counted
from rolecall_gui.transfer.formats import export_bytes

_DONE = {"add": "Added", "update": "Updated", "keep": "Already here"}


def import_files(path: Path, arguments: Namespace) -> None:
    """Imports the files into the library, and prints what happened to each character."""
    inputs = [(str(each), file_bytes(each)) for each in arguments.files]
    # Where there is no library yet, bad input must not leave an empty one behind.
    sources = [] if path.exists() else [read_source(*each, arguments.game) for each in inputs]
    with Library(path) as library:
        into = campaigns.named_or_new(library, arguments.campaign)
        sources = sources or [read_source(*each, arguments.game, library, into) for each in inputs]
        plan = importing.plan(library, sources, into)
        importing.apply_plan(library, plan)
    for remark in plan.remarks:
        print(remark)
    for incoming in plan.incoming:
        print(f"{_DONE[incoming.choice]}: {incoming.character.name}")
        for line in (*(incoming.changes if incoming.choice == "update" else ()), *incoming.notices):
            print(f"  {line}")
    done = Counter(incoming.choice for incoming in plan.incoming)
    print(f"Added {counted(done['add'], 'character')}, updated {done['update']} and kept {done['keep']}.")


def export(path: Path, arguments: Namespace) -> None:
    """Writes the chosen characters to one file, in the chosen format."""
    if not path.exists():
        raise RolecallError(f"There is no library at {path}, so there is nothing to export.")
    if arguments.out.exists() and arguments.out.samefile(path):
        raise RolecallError(f"{arguments.out} is the library itself. Export to another file.")
    with Library(path) as library:
        chosen = campaigns.named_or_all(library, arguments.campaign)
        group = [each for campaign in chosen for each in exporting.members(library, campaign, arguments.name)]
        whole = chosen if arguments.name is None else []
        if not group and not (whole and arguments.format == "rolecall"):
            raise RolecallError(
                "There is nobody to export."
                if arguments.name is None
                else f"There is no character called “{arguments.name}”."
            )
        if arguments.format == "pdf":
            _start_qt(group)
        title = chosen[0].name if len(chosen) == 1 else "Rolecall"
        save(arguments.out, export_bytes(library, arguments.format, title, group, whole, arguments.paper))
    print(f"Exported {counted(len(group), 'character')} to {arguments.out}.")


def _start_qt(group: list[Character]) -> None:
    """Starts Qt, which a PDF needs, and warns of any letters that have no font."""
    from PySide6.QtGui import QGuiApplication

    from rolecall_gui.printing import pdf

    if QGuiApplication.instance() is None:
        # On Linux there may be no screen. Elsewhere the offscreen platform would find no fonts.
        QGuiApplication(["rolecall", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    if warning := pdf.missing_font_warning(group):
        print(f"rolecall: {warning}", file=sys.stderr)
