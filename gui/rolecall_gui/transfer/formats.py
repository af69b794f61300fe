"""Exports characters in any format, for the window and the command line. Only PDF needs Qt."""

from collections.abc import Callable, Sequence

from rolecall.collector import without_collecting
from rolecall.exchange import forum_text, rosters
from rolecall.exchange.players_copy import PlayersCopy
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.library.transfer.omissions import Omissions
from rolecall.model import Campaign, Character


@without_collecting()
def export_bytes(
    library: Library,
    format_id: str,
    title: str,
    group: Sequence[Character],
    whole: Sequence[Campaign] = (),
    paper: str = "",
    progress: Callable[[int], None] | None = None,
    omissions: Omissions | None = None,
    copies: Sequence[PlayersCopy] | None = None,
) -> bytes:
    """Returns the contents of a file that holds `group`, in the format that `FORMATS` calls `format_id`.

    `whole` lists the campaigns that are being exported whole. A .rolecall file then also holds their packs
    and fights. Whatever the file lacks, apart from characters, is noted in `omissions`.

    For players, `group` comes from the players' copy, and `copies` takes the place of `whole`.
    """
    omissions = Omissions(library) if omissions is None else omissions
    if format_id == "rolecall":
        if copies:
            bundle = exporting.bundle_for_players(library, copies)
        elif whole:
            bundle = exporting.bundle_campaigns(library, whole, group)
        else:
            bundle = exporting.bundle_characters(library, group, for_players=copies is not None)
        return write_bundle(omissions.checked(bundle, whole))
    if format_id == "pdf":
        from rolecall_gui.printing import party, pdf

        omissions.check_portraits(group)
        return pdf.pdf_bytes(
            party.library_document(library, title, group, paper or pdf.default_paper()), progress
        )
    return (
        rosters.write(library.games, group)
        if format_id == "csv"
        else forum_text.sheets(library.games, group, format_id).encode()
    )
