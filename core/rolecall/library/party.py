"""Lists a campaign's party, and changes several members at once. Each operation is one step to undo."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct
from sqlalchemy import Connection

from rolecall.dice.notation import parse
from rolecall.dice.rolling import Result, Roll
from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit.game import AnyGame
from rolecall.journal import links
from rolecall.journal.pages import EventKind, JournalEvent
from rolecall.library import campaigns, characters, journal, roster
from rolecall.library.library import Library
from rolecall.library.storage.roster_rows import RosterRow
from rolecall.library.storage.transaction import batches
from rolecall.model import Campaign, Character, Counter
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import fold, one_line

CREDITS = "Credits"
_MOST_REASONS = 4


class Report(Struct, frozen=True):
    """What an operation did to one character in one game, or why it skipped them."""

    name: str
    game: str
    lines: tuple[str, ...]
    rolls: tuple[Roll, ...] = ()


class Tested(Struct, frozen=True):
    """How the character of this id and name did in a test, on their sheet for the game of this id."""

    id: str
    name: str
    game: str
    passed: bool
    result: Result


_Rule = Callable[[Character, AnyGame], tuple[Character, Result]]


def rows(library: Library, campaign_id: str, npcs: bool = False) -> list[RosterRow]:
    """Returns the roster rows of the active player characters, then of the active NPCs if `npcs` is set."""
    kinds = ("pc", "npc") if npcs else ("pc",)
    found = [row for row in roster.rows(library, campaign_id) if row.state == "active" and row.kind in kinds]
    return sorted(found, key=lambda row: (row.kind != "pc", row.sort_name))


def departed(library: Library, campaign_id: str) -> list[RosterRow]:
    """Returns the roster rows of the dead or retired player characters, whose gear can be passed on."""
    found = (row for row in roster.rows(library, campaign_id) if row.state != "active" and row.kind == "pc")
    return sorted(found, key=lambda row: row.sort_name)


def members(library: Library, campaign_id: str, npcs: bool = False) -> list[Character]:
    """Returns the characters whom `rows` lists."""
    return characters.get_many(library, [row.id for row in rows(library, campaign_id, npcs)])


def load(connection: Connection, ids: Sequence[str]) -> list[Character]:
    """Returns the characters as `characters.load` does, and reports its progress through a crowd."""
    return [each for batch in watched(list(batches(ids))) for each in characters.load(connection, batch)]


def currency(game: AnyGame) -> str:
    """Returns the name of the game's money."""
    return game.party.currency or CREDITS


def money(character: Character, game: AnyGame) -> int:
    """Returns the character's money: from the sheet if the game has a currency, or else from a counter."""
    if game.party.currency:
        return game.party.purse(character.sheets[game.id])
    return _credits_counter(character).value


def paid(character: Character, game: AnyGame, amount: int) -> Character:
    """Returns the character with `amount` more money. Raises RuleError if they can't pay or hold it."""
    balance = money(character, game)
    total = balance + amount
    if amount < 0 and total < 0:
        raise RuleError(f"They have only {balance:,} {currency(game)}.")
    if game.party.currency:
        return character.with_sheet(game.id, game.party.with_purse(character.sheets[game.id], total))
    counter, counters = _credits_counter(character), list(character.counters)
    if 0 < counter.most < total and amount > 0:
        raise RuleError(f"Their {counter.name} counter stops at {counter.most:,}.")
    place = counters.index(counter) if counter in counters else len(counters)
    counters[place : place + 1] = [replace(counter, value=total)]
    return replace(character, counters=tuple(counters))


def names(group: Sequence[links.Named]) -> str:
    """Returns the group's names as in a sentence. Most of a crowd is only counted."""
    return links.plain(links.to_each(group))


def group_label(group: Sequence[links.Named]) -> str:
    """Returns one character's name, or how many there are, for the name of a step to undo."""
    return group[0].name if len(group) == 1 else f"{len(group):,} characters"


def has_player_character(group: Sequence[Character]) -> bool:
    return any(each.kind == "pc" for each in group)


def left_out(refused: Mapping[str, Sequence[Character]]) -> list[str]:
    """Returns a sentence for each reason why some characters were skipped."""
    lines = [f"{names(group)}: {reason[:1].lower()}{reason[1:]}" for reason, group in refused.items()]
    more = sum(map(len, list(refused.values())[_MOST_REASONS:]))
    return lines[:_MOST_REASONS] + [f"{more:,} more were skipped."] * (more > 0)


def award_event(
    kind: EventKind, group: Sequence[Character], what: str, why: str, tail: str = ""
) -> JournalEvent:
    """Returns the event in which each of a group did `what`, such as "got 2 XP". `tail` follows "each"."""
    words = [what, "each" * (len(group) > 1), tail]
    return JournalEvent(kind=kind, who=links.to_each(group), what=" ".join(filter(None, words)), why=why)


def award_xp(library: Library, ids: Sequence[str], game: AnyGame, amount: int, why: str = "") -> str:
    """Gives `amount` XP to each character, and returns a line on who got it and who can now level up."""
    with library.write("") as write:
        before, earners, refused = load(write.connection, ids), [], defaultdict(list)
        for old in watched(before):
            try:
                if game.id not in old.sheets:
                    raise RuleError(f"They have no {game.title} sheet.")
                new = old.with_sheet(game.id, game.party.award_xp(old.sheets[game.id], amount))
            except RuleError as refusal:
                refused[str(refusal)].append(old)
            else:
                earners += [new] * (new != old)
        if not earners:
            raise RolecallError(" ".join(["Nobody gains any experience.", *left_out(refused)]))
        write.label = f"Award {amount:,} XP to {group_label(earners)}"
        write.tallies.reason = one_line(why)
        earners = characters.put(write, earners, before)
        event = award_event("xp", earners, f"got {amount:,} XP", why)
        journal.record(
            write, earners[0].campaign_id, [replace(event, gm_only=not has_player_character(earners))]
        )
    ready = [each for each in earners if game.party.can_level(each.sheets[game.id])]
    levels = f"{names(ready)} can now level up." if ready else "Nobody can level up yet."
    return " ".join([f"{group_label(earners)} {event.what}.", levels, *left_out(refused)])


def rest(library: Library, ids: Sequence[str], games: Sequence[AnyGame], dice: Dice) -> list[Report]:
    """Rests each character, in each of the games that they have a sheet for."""

    def rule(old: Character, game: AnyGame) -> tuple[Character, Result]:
        sheet, result = game.party.rest(old.name, old.sheets[game.id], _NamedDice(old.name, dice))
        return old.with_sheet(game.id, sheet), result

    return _apply_to_each(library, ids, games, "Rest", rule)


def heal(
    library: Library, ids: Sequence[str], games: Sequence[AnyGame], amount: str, dice: Dice
) -> list[Report]:
    """Heals each character by `amount`: a number, or dice that are rolled separately for each."""
    parse(amount)

    def rule(old: Character, game: AnyGame) -> tuple[Character, Result]:
        sheet, result = game.party.heal(old.name, old.sheets[game.id], amount, _NamedDice(old.name, dice))
        return old.with_sheet(game.id, sheet), result

    return _apply_to_each(library, ids, games, "Heal", rule)


def roll_test(
    library: Library, campaign: Campaign, ids: Sequence[str], tests: Mapping[str, str], dice: Dice
) -> list[Tested]:
    """Rolls for each character who can make a test, and stores nothing. `tests` names one for each game."""
    rules, found = {key: campaigns.rules(library, campaign, key) for key in tests}, []
    with library.read() as connection:
        group = load(connection, ids)
    for who in watched(group):
        for key in (key for key in tests if key in who.sheets):
            with suppress(RuleError):
                named = _NamedDice(who.name, dice)
                passed, result = library.games[key].party.test(who.sheets[key], tests[key], rules[key], named)
                found.append(Tested(who.id, who.name, key, passed, result))
    if not found:
        raise RolecallError("Nobody who is ticked can make that test.")
    return found


class _NamedDice:
    """Dice that put a character's name in each roll's label, so a prompt for real dice says who rolls."""

    def __init__(self, name: str, dice: Dice) -> None:
        self._name, self._dice = name, dice

    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        return self._dice.roll(count, sides, f"{self._name}, {why}")


def _credits_counter(character: Character) -> Counter:
    return next((each for each in character.counters if fold(each.name) == fold(CREDITS)), Counter(CREDITS))


def _apply_to_each(
    library: Library, ids: Sequence[str], games: Sequence[AnyGame], verb: str, rule: _Rule
) -> list[Report]:
    """Applies `rule` to each character's sheets in one operation. A RuleError skips only that sheet."""
    reports, after = [], []
    with library.write(verb) as write:
        before = load(write.connection, ids)
        for character in watched(before):
            if not (played := [game for game in games if game.id in character.sheets]):
                reports.append(Report(character.name, games[0].title, ("They have no sheet for this game.",)))
            for game in played:
                try:
                    changed, result = rule(character, game)
                except RuleError as refusal:
                    reports.append(Report(character.name, game.title, (str(refusal),)))
                    continue
                changed = characters.tidied(library.games, character, changed)
                reports.append(_report(character, changed, game, result))
                character = changed
            after.append(character)
        affected = [new for old, new in zip(before, after, strict=True) if new != old]
        write.label = f"{verb} {group_label(affected)}"
        characters.put(write, after, before)
    return reports


def _report(old: Character, new: Character, game: AnyGame, result: Result) -> Report:
    verdict = [result.verdict] if result.verdict else []
    lines = verdict or game.changes(old.sheets[game.id], new.sheets[game.id]) or ["No change."]
    return Report(old.name, game.title, tuple(lines), result.rolls)
