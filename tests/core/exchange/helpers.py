"""Short ways to read text, and to compare what was read."""

import io
from pathlib import Path

import openpyxl

from rolecall.exchange.reading.character_reader import read_document
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.games import GAMES

RULES = {game_id: Rules(game.shipped) for game_id, game in GAMES.items()}
INPUTS = Path(__file__).with_name("inputs")


def document(text, game=None, name="pasted.txt", corrections=None):
    return read_document(
        GAMES, name, text if isinstance(text, bytes) else text.encode(), RULES.__getitem__, game, corrections
    )


def read(text, game=None, name="pasted.txt"):
    return document(text, game, name).characters()


def sample(name):
    return read((INPUTS / name).read_bytes(), name=name)


def summary(character):
    ((game_id, sheet),) = character.sheets.items()
    return GAMES[game_id].summary(sheet)


def roles(character):
    return [(role.name, role.dice) for role in character.sheets["roles"].roles]


def anonymous(characters):
    return [replace(character, id="") for character in characters]


def workbook(rows, hidden=()):
    """Returns an xlsx file of these rows. Any `hidden` rows go in a hidden sheet before them."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if hidden:
        sheet = book.create_sheet("Old", 0)
        sheet.sheet_state, book.active = "hidden", 1
        for row in hidden:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()
