"""Generates complete random characters."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from rolecall.dice.sources import Dice
from rolecall.dice.tables import RandomTable, draw
from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal.secrets import unmarked, without_secrets
from rolecall.model import Character, Kind
from rolecall.packs.rules import AnyRules
from rolecall.packs.shipped import random_name
from rolecall.text import fold, unused_name_among

MAX_COUNT = 100_000
MAX_LEVEL = 50  # a game may stop lower, and then refuses


def generate(
    catalogue: Catalogue,
    campaign_id: str,
    rules: dict[str, AnyRules],
    kind: Kind,
    count: int,
    dice: Dice,
    taken: Iterable[str] = (),
    level: int = 1,
    tables: Mapping[str, RandomTable] = MappingProxyType({}),
) -> Iterator[Character]:
    """Yields characters with a sheet for each game in `rules`, and names that are not yet taken.

    They start at `level` in each of those games that has levels. Those of `tables` for names, looks, wants
    and secrets, by folded name, give an NPC theirs. A row's secret passage goes to the GM's notes.
    """

    def drawn(name: str) -> str:
        table = tables.get(name) if kind == "npc" else None
        return draw(table, dice, lambda other: tables.get(fold(other))).verdict if table else ""

    def lines(**labels: str) -> str:
        return "\n".join(f"{label}: {words}" for name, label in labels.items() if (words := drawn(name)))

    names, pack = set(map(fold, taken)), next((catalogue[each].shipped for each in rules), None)
    for _ in range(count):
        called = drawn("names")
        name = unused_name_among(without_secrets(called) or random_name(dice, pack), names)
        names.add(fold(name))
        sheets = {game_id: catalogue[game_id].generate(each, dice, level) for game_id, each in rules.items()}
        notes, secret = lines(looks="Looks", wants="Wants"), lines(secrets="Secret")
        hidden = [each for each in (called, *notes.split("\n")) if without_secrets(each) != each]
        notes, secret = without_secrets(notes), unmarked("\n".join(filter(None, (secret, *hidden))))
        yield Character(
            campaign_id=campaign_id, name=name, kind=kind, sheets=sheets, notes=notes, gm_notes=secret
        )
