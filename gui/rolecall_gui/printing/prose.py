"""Prints a titled text that is written in Markdown."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rolecall.library import characters
from rolecall_gui.paper.drawing import Mark
from rolecall_gui.paper.markdown import Pictures, markdown_block
from rolecall_gui.printing.document import Document, DocumentPart
from rolecall_gui.printing.headers import title_header
from rolecall_gui.printing.paginator import Paginator
from rolecall_gui.printing.preview import open_preview
from rolecall_gui.workspace import Workspace


def prose_document(title: str, markdown: str, paper: str, pictures: Pictures = lambda _: b"") -> Document:
    """Returns the text under its title. A first heading that only repeats the title is left out."""
    first, _, rest = markdown.lstrip().partition("\n")
    body = rest if first.startswith("#") and first.lstrip("#").strip() == title else markdown

    def lay_out(width: float, page_height: float) -> list[Mark]:
        paginator = Paginator(title, width, page_height)
        paginator.add(title_header(title)(width))
        paginator.add(markdown_block(body, pictures)(width))
        return paginator.pages

    return Document(title, [DocumentPart("", lay_out)], paper, [markdown])


def preview_markdown(parent: QWidget, workspace: Workspace, title: str, markdown: str) -> None:
    """Opens the print preview of a Markdown text, on the paper that the user chose in Settings."""
    picture = partial(characters.portrait, workspace.library)
    open_preview(parent, lambda paper: prose_document(title, markdown, paper, picture))
