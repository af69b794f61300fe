"""The party: who is in it, and what is done to several of them at once. Each is one step to undo."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rolecall.dice.notation import parse
from rolecall.dice.rolling import Result, Roll
from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.party import Possession
from rolecall.library import characters, roster
from rolecall.library.library import Library
from rolecall.model import Character, Counter
from rolecall.text import counted, fold

CREDITS = "Credits"


class Report(Struct, frozen=True):
    """What an operation did to one character in one game, or why it passed them by."""

    name: str
    game: str
    lines: tuple[str, ...]
    rolls: tuple[Roll, ...] = ()


_Rule = Callable[[Character, AnyGame], tuple[Character, Result | None]]


def members(library: Library, campaign_id: str, npcs: bool = False) -> list[Character]:
    """The active player characters, and after them any NPCs."""
    kinds = ("pc", "npc") if npcs else ("pc",)
    rows = [row for row in roster.rows(library, campaign_id) if row.state == "active" and row.kind in kinds]
    rows.sort(key=lambda row: (row.kind != "pc", row.sort_name))
    return characters.get_many(library, [row.id for row in rows])


def currency(game: AnyGame) -> str:
    return game.party.currency or CREDITS


def money(character: Character, game: AnyGame) -> int:
    if game.party.currency:
        return game.party.purse(character.sheets[game.id])
    return _credits(character).value


def award_xp(library: Library, ids: Sequence[str], game: AnyGame, amount: int) -> list[Report]:
    def rule(old: Character, game: AnyGame) -> tuple[Character, None]:
        return old.with_sheet(game.id, game.party.award_xp(old.sheets[game.id], amount)), None

    return _serve(library, ids, [game], f"Award {amount:,} XP to", rule)


def award_money(library: Library, ids: Sequence[str], game: AnyGame, amount: int) -> list[Report]:
    """To each. A negative amount is a charge, which passes by anyone who can't pay it."""

    def rule(old: Character, game: AnyGame) -> tuple[Character, Result | None]:
        had = money(old, game)
        if amount < 0 and had + amount < 0:
            raise RuleError(f"They have only {had:,} {currency(game)}.")
        if game.party.currency:
            return old.with_sheet(game.id, game.party.with_purse(old.sheets[game.id], had + amount)), None
        counter, counters = _credits(old), list(old.counters)
        if 0 < counter.most < had + amount and amount > 0:
            raise RuleError(f"Their {counter.name} counter stops at {counter.most:,}.")
        place = counters.index(counter) if counter in counters else len(counters)
        counters[place : place + 1] = [replace(counter, value=had + amount)]
        return replace(old, counters=tuple(counters)), Result(
            "", (), f"{CREDITS}: {had:,} → {had + amount:,}"
        )

    sum_ = f"{abs(amount):,} {currency(game)}"
    return _serve(library, ids, [game], f"Take {sum_} from" if amount < 0 else f"Give {sum_} to", rule)


def rest(library: Library, ids: Sequence[str], games: Sequence[AnyGame], dice: Dice) -> list[Report]:
    def rule(old: Character, game: AnyGame) -> tuple[Character, Result]:
        sheet, result = game.party.rest(old.name, old.sheets[game.id], _DiceOf(old.name, dice))
        return old.with_sheet(game.id, sheet), result

    return _serve(library, ids, games, "Rest", rule)


def heal(
    library: Library, ids: Sequence[str], games: Sequence[AnyGame], amount: str, dice: Dice
) -> list[Report]:
    """`amount` is a number, or dice that are rolled for each."""
    parse(amount)

    def rule(old: Character, game: AnyGame) -> tuple[Character, Result]:
        sheet, result = game.party.heal(old.name, old.sheets[game.id], amount, _DiceOf(old.name, dice))
        return old.with_sheet(game.id, sheet), result

    return _serve(library, ids, games, "Heal", rule)


def hand_over(
    library: Library, giver_id: str, taker_id: str, game: AnyGame, holding: Possession, count: int = 1
) -> list[Report]:
    with library.write("") as write:
        before = characters.load(write.connection, [giver_id, taker_id])
        if giver_id == taker_id or sum(game.id in each.sheets for each in before) < 2:
            raise RolecallError(f"Passing gear takes two characters with {game.title} sheets.")
        giver, taker = before
        if holding not in game.party.possessions(giver.sheets[game.id]) or not 0 < count <= holding.count:
            raise RolecallError(f"{giver.name} doesn't have that to give.")
        write.label = f"Pass {holding.name} to {taker.name}"
        sheets = game.party.hand_over(giver.sheets[game.id], taker.sheets[game.id], holding, count)
        after = [each.with_sheet(game.id, sheet) for each, sheet in zip(before, sheets, strict=True)]
        after = characters.put(write, after, before)
    return [_report(old, new, game, None) for old, new in zip(before, after, strict=True)]


class _DiceOf:
    """Says whose roll it is, for when real dice are asked for."""

    def __init__(self, name: str, dice: Dice) -> None:
        self._name, self._dice = name, dice

    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        return self._dice.roll(count, sides, f"{self._name}, {why}")


def _credits(character: Character) -> Counter:
    return next((each for each in character.counters if fold(each.name) == fold(CREDITS)), Counter(CREDITS))


def _serve(
    library: Library, ids: Sequence[str], games: Sequence[AnyGame], verb: str, rule: _Rule
) -> list[Report]:
    reports, after = [], []
    with library.write(verb) as write:
        before = characters.load(write.connection, ids)
        for character in before:
            if not (played := [game for game in games if game.id in character.sheets]):
                reports.append(Report(character.name, games[0].title, ("They have no sheet for this game.",)))
            for game in played:
                try:
                    changed, result = rule(character, game)
                except RuleError as refusal:
                    reports.append(Report(character.name, game.title, (str(refusal),)))
                    continue
                changed = characters.tidied(character, changed)
                reports.append(_report(character, changed, game, result))
                character = changed
            after.append(character)
        served = [new.name for old, new in zip(before, after, strict=True) if new != old]
        write.label = f"{verb} {served[0] if len(served) == 1 else counted(len(served), 'character')}"
        characters.put(write, after, before)
    return reports


def _report(old: Character, new: Character, game: AnyGame, result: Result | None) -> Report:
    told = [result.verdict] if result and result.verdict else []
    lines = told or game.changes(old.sheets[game.id], new.sheets[game.id]) or ["No change."]
    return Report(old.name, game.title, tuple(lines), result.rolls if result else ())
