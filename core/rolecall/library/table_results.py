"""What can be done with a table's result: keep it in the journal, fight its foes, or take its loot."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.fight.actions import Entrant
from rolecall.gamekit import purses
from rolecall.journal import secrets
from rolecall.library import campaigns, characters, journal, roster
from rolecall.library.fighting import encounters
from rolecall.library.fighting.fights import FightRow
from rolecall.library.library import Library
from rolecall.library.party import party_gear, party_members, party_money
from rolecall.model import Campaign
from rolecall.packs.entries import Entry
from rolecall.structs import replace
from rolecall.text import NUMBER_WORDS, fold

T = TypeVar("T")
_COUNTS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(NUMBER_WORDS, 1)}
# A count is not offered if it is a cost, or only part of a sum, as in "level x 10 credits".
_NOT_AFTER = r"(?<![\w,.–×*-])(?<!lose )(?<!pay )(?<!costs )(?<!\bx )(?<![×*] )"
_NOT_BEFORE = r"(?![\w'’]| ?[×*]| x[ 0-9])"
_COUNT = rf"{_NOT_AFTER}([0-9][0-9,]{{0,8}}|{'|'.join(_COUNTS)}) ?[x×]? "


def _counted(text: str, named: Sequence[tuple[Sequence[str], T]]) -> Iterator[tuple[T, int]]:
    """Yields what the text names just after a count, or as all that it says. Longer names are tried first."""
    left = fold(text)
    for name, thing in sorted(((n, t) for names, t in named for n in names), key=lambda pair: -len(pair[0])):
        if name == left.strip(" .!"):
            left = ""
            yield thing, 1
        elif name in left:
            pattern = re.compile(rf"{_COUNT}{re.escape(name)}{_NOT_BEFORE}")
            total = sum(_COUNTS.get(each) or int(each.replace(",", "")) for each in pattern.findall(left))
            left = pattern.sub(";", left)
            if total:
                yield thing, total


def foes_in(library: Library, campaign: Campaign, text: str) -> tuple[str, list[Entrant]]:
    """Returns a game, and those of its foes that the text counts, from the roster or else the packs."""
    ids = [row.id for row in roster.rows(library, campaign.id) if row.kind == "foe"]
    templates = characters.get_many(library, ids)
    for game_id in campaign.games:
        packed = library.games[game_id].bestiary(campaigns.rules(library, campaign, game_id))
        known = [
            Entrant(each.name, "Foes", each.sheets[game_id], None, each.portrait_id)
            for each in templates
            if game_id in each.sheets
        ]
        known += [Entrant(name, "Foes", sheet) for name, sheet in packed]
        if found := list(_counted(text, [(Entry(name=each.name).known_as, each) for each in known])):
            return game_id, [replace(each, count=count) for each, count in found]
    return "", []


def fight(library: Library, campaign: Campaign, result: Result, dice: Dice) -> FightRow:
    """Saves an encounter of the party against the result's foes, and starts it."""
    game_id, foes = foes_in(library, campaign, result.verdict)
    rows = [row for row in party_members.rows(library, campaign.id) if game_id in row.games]
    tactics = library.games[game_id].tactics(campaigns.rules(library, campaign, game_id))
    entrants = (*(Entrant(row.name, "Party", None, row.id) for row in rows), *foes)
    encounter = replace(
        encounters.prepare(result.title, game_id, tactics.plain_scene(), entrants), notes=result.verdict
    )
    started = encounters.start(library, campaign, encounter, dice)
    encounters.save(library, campaign.id, encounter)
    return started


def loot_in(library: Library, campaign: Campaign, text: str) -> dict[str, Callable[[], str]]:
    """Returns, by its words, what gives the party each sum of money and each item that the text counts."""
    found: dict[str, Callable[[], str]] = {}
    for game in (library.games[key] for key in reversed(campaign.games)):
        money = purses.currency(game)
        entries = game.loot(campaigns.rules(library, campaign, game.id).content)
        named: list[tuple[Sequence[str], Entry | None]] = [(each.known_as, each) for each in entries]
        for entry, count in _counted(text, [([fold(money)], None), *named]):
            if entry:
                goods = game.party.new_goods(entry, count)
                found[f"{count:,} × {entry.name}"] = partial(
                    party_gear.add_to_stash, library, campaign.id, goods
                )
            else:
                found[f"{count:,} {money}"] = partial(
                    party_money.pay_purse, library, campaign.id, game, count
                )
    return found


def keep(library: Library, campaign_id: str, result: Result) -> str:
    """Adds a result to the current entry as a secret passage, and returns that entry's name."""
    words = secrets.unmarked(f"{result.title}: {result.verdict}").replace(secrets.MARK, "%")
    return journal.append(library, campaign_id, f"{secrets.MARK}{words} {secrets.MARK}").name
