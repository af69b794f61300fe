"""The document that prints a group of characters."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import characters as stored
from rolecall.library.library import Library
from rolecall.model import KINDS, Character
from rolecall_gui.printing.cards import card_pages
from rolecall_gui.printing.document import Document, DocumentPart
from rolecall_gui.printing.sheets import character_pages
from rolecall_gui.printing.subject import RulesLookup, Subject, campaign_rules, sheets_of
from rolecall_gui.printing.summary import summary_pages

# A longer run starts a new page, so that no part keeps the preview waiting.
_ROWS_IN_A_PART, _CARDS_IN_A_PART = 400, 96


def party_document(
    catalogue: Catalogue,
    title: str,
    characters: Sequence[Character],
    portrait: Callable[[str], bytes],
    paper: str,
    rules: RulesLookup,
) -> Document:
    """Returns the characters' sheets, behind a summary if there are several, and then the foes' cards."""
    subjects = [Subject(each, sheets_of(catalogue, each, rules), portrait) for each in characters]
    party = [each for each in subjects if each.character.kind != "foe"]
    foes = [each for each in subjects if each.character.kind == "foe"]
    listed = sorted(party, key=_precedence) if len(party) > 1 else []
    parts = [
        *(
            DocumentPart("", partial(summary_pages, title, len(party), run))
            for run in _runs(listed, _ROWS_IN_A_PART)
        ),
        *(DocumentPart(each.character.name, partial(character_pages, each), 1) for each in party),
        *(
            DocumentPart("", partial(card_pages, title, run), len(run))
            for run in _runs(foes, _CARDS_IN_A_PART)
        ),
    ]
    return Document(
        title, parts or [DocumentPart("", partial(summary_pages, title, 0, ()))], paper, characters
    )


def library_document(library: Library, title: str, characters: Sequence[Character], paper: str) -> Document:
    """Returns the `party_document` of stored characters, with their portraits and their campaigns' rules."""
    return party_document(
        library.games, title, characters, partial(stored.portrait, library), paper, campaign_rules(library)
    )


def _precedence(subject: Subject) -> tuple[bool, int]:
    return subject.character.state != "active", list(KINDS).index(subject.character.kind)


def _runs(subjects: Sequence[Subject], longest: int) -> Iterator[Sequence[Subject]]:
    return (subjects[first : first + longest] for first in range(0, len(subjects), longest))
