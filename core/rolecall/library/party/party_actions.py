"""What the whole party does at once: gaining XP, resting, healing and making a test."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.rolling import Result, Roll
from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit.game import AnyGame
from rolecall.library import campaigns, characters, journal
from rolecall.library.characters import group_label
from rolecall.library.library import Library
from rolecall.library.party.party_members import load
from rolecall.library.party.party_wording import award_event, has_player_character, left_out, names
from rolecall.model import Campaign, Character
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import one_line


class Report(Struct, frozen=True):
    """What an operation did to one character in one game, or why it skipped them."""

    name: str
    game: str
    lines: tuple[str, ...]
    rolls: tuple[Roll, ...] = ()


class PartyRoll(Struct, frozen=True):
    """How the character of this id and name did in a test, on their sheet for the game of this id."""

    id: str
    name: str
    game: str
    passed: bool
    result: Result


_Rule = Callable[[Character, AnyGame], tuple[Character, Result]]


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
                earners += [new] if new != old else []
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


def rest(
    library: Library,
    ids: Sequence[str],
    games: Sequence[AnyGame],
    dice: Dice,
    kinds: Mapping[str, str] | None = None,
) -> list[Report]:
    """Rests each character, in each of the games that they have a sheet for. `kinds` are by game id."""
    rules = cache(lambda home, game_id: campaigns.rules(library, campaigns.get(library, home), game_id))

    def rule(old: Character, game: AnyGame) -> tuple[Character, Result]:
        kind, named = (kinds or {}).get(game.id, ""), _NamedDice(old.name, dice)
        sheet, result = game.party.take_rest(
            kind, old.name, old.sheets[game.id], rules(old.campaign_id, game.id), named
        )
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
) -> list[PartyRoll]:
    """Rolls for each character who can make a test, and stores nothing. `tests` names one for each game."""
    rules, found = {key: campaigns.rules(library, campaign, key) for key in tests}, []
    with library.read() as connection:
        group = load(connection, ids)
    for who in watched(group):
        for key in (key for key in tests if key in who.sheets):
            with suppress(RuleError):
                named = _NamedDice(who.name, dice)
                passed, result = library.games[key].party.test(who.sheets[key], tests[key], rules[key], named)
                found.append(PartyRoll(who.id, who.name, key, passed, result))
    if not found:
        raise RolecallError("Nobody who is ticked can make that test.")
    return found


class _NamedDice:
    """Dice that put a character's name in each roll's label, so a prompt for real dice says who rolls."""

    def __init__(self, name: str, dice: Dice) -> None:
        self._name, self._dice = name, dice

    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        return self._dice.roll(count, sides, f"{self._name}, {why}")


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
