"""The document that prints a group of characters."""

from collections.abc import Callable, Sequence
from functools import partial

from rolecall.model import Character
from rolecall_gui.paper.drawing import Mark
from rolecall_gui.printing.document import Document, Part
from rolecall_gui.printing.sheets import character_pages
from rolecall_gui.printing.summary import summary_page


def party_document(
    title: str, characters: Sequence[Character], portrait: Callable[[str], bytes], paper: str
) -> Document:
    """Returns the characters' sheets, behind a summary if there are several."""

    def image(character: Character) -> bytes:
        return portrait(character.portrait_id) if character.portrait_id else b""

    def sheet(character: Character, width: float, height: float) -> list[Mark]:
        return character_pages(character, image(character), width, height)

    parts = [Part(each.name, partial(sheet, each), 1) for each in characters]
    if len(characters) != 1:
        parts.insert(
            0, Part("", lambda width, height: [summary_page(title, characters, image, width, height)])
        )
    return Document(title, parts, paper, characters)
