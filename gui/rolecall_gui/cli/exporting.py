"""The export command."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.exchange.files import save
from rolecall.library import campaigns, sharing
from rolecall.library.transfer import exporting
from rolecall.library.transfer.omissions import Omissions
from rolecall.model import KINDS, Campaign, Character
from rolecall.text import counted
from rolecall_gui.cli.check import open_library
from rolecall_gui.transfer.formats import export_bytes

_AMONG = {None: "", "players": " in the players' copy"}


def run(path: Path, arguments: Namespace) -> None:
    """Writes the chosen characters to one file, in the chosen format.

    If a record had to be left out, it writes the rest and then raises RolecallError.
    """
    if not path.exists():
        raise RolecallError(f"There is no library at {path}, so there is nothing to export.")
    with open_library(path) as library:
        chosen = campaigns.named_or_all(library, arguments.campaign)
        omissions, is_whole = Omissions(library), arguments.name is None
        if arguments.campaign is None:
            omissions.check_library(arguments.name)
        copies = [sharing.copy_of(library, each) for each in chosen] if arguments.audience else None
        if copies is None:
            group = [
                each for campaign in chosen for each in exporting.members(library, campaign, arguments.name)
            ]
            omissions.check_members(chosen, group, arguments.name)
        else:
            group = [
                each
                for copy in copies
                for each in copy.characters
                if exporting.is_called(each, arguments.name)
            ]
            for campaign, copy in zip(chosen, copies, strict=True) if is_whole else ():
                omissions.check_players_copy(campaign, copy)
        if not is_whole and len(group) > 1:
            raise _ambiguous(arguments.name, group, chosen)
        whole = chosen if is_whole and copies is None else []
        if not group and not (is_whole and chosen and arguments.format == "rolecall"):
            if omissions:
                raise RolecallError(f"Nothing was written. {omissions}")
            raise RolecallError(
                "There is nobody to export."
                if arguments.name is None
                else f"There is no character called “{arguments.name}”{_AMONG[arguments.audience]}."
            )
        if arguments.format == "pdf":
            _start_qt(group)
        title = chosen[0].name if len(chosen) == 1 else "Rolecall"
        data = export_bytes(
            library,
            arguments.format,
            title,
            group,
            whole,
            arguments.paper,
            None,
            omissions,
            copies if is_whole else copies and [],
        )
        save(arguments.out, data)
    print(f"Exported {counted(len(group), 'character')} to {arguments.out}.")
    if whole:
        print("This is your own full copy, secrets too. For one to give to players, add --for players.")
    if omissions:
        raise RolecallError(f"{arguments.out} is incomplete. {omissions}")


def _ambiguous(name: str, group: Sequence[Character], homes: Sequence[Campaign]) -> RolecallError:
    titles = {each.id: each.name for each in homes}
    matches = (
        f"  {each.id}  {each.name}, {KINDS[each.kind]} in {titles[each.campaign_id]}" for each in group[:20]
    )
    return RolecallError(
        "\n".join([f"{len(group):,} characters are called “{name}”. Give --name one id:", *matches])
    )


def _start_qt(group: list[Character]) -> None:
    """Starts Qt, which a PDF needs, and warns of any letters that have no font."""
    from PySide6.QtGui import QGuiApplication

    from rolecall_gui.printing import pdf

    if QGuiApplication.instance() is None:
        # On Linux there may be no screen. Elsewhere the offscreen platform would find no fonts.
        QGuiApplication(["rolecall", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    if warning := pdf.missing_font_warning(group):
        print(f"rolecall: {warning}", file=sys.stderr)
