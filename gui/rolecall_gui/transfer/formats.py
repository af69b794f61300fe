"""Characters as the bytes of a file, for the window and the command line alike. Qt is needed only for PDF."""

from collections.abc import Callable, Sequence
from functools import partial

from rolecall.exchange import forum_text, rosters
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.model import Campaign, Character


def export_bytes(
    library: Library,
    form: str,
    title: str,
    group: Sequence[Character],
    whole: Sequence[Campaign] = (),
    paper: str = "",
    progress: Callable[[int], None] | None = None,
) -> bytes:
    """`whole` are campaigns that `group` is all of. A .rolecall file also holds their packs and fights."""
    if form == "rolecall":
        return write_bundle(
            exporting.of_campaigns(library, whole, group)
            if whole
            else exporting.of_characters(library, group)
        )
    if form == "pdf":
        from rolecall_gui.printing import pdf

        return pdf.pdf_bytes(
            title, group, partial(characters.portrait, library), paper or pdf.default_paper(), progress
        )
    return rosters.write(group) if form == "csv" else forum_text.sheets(group, form).encode()
