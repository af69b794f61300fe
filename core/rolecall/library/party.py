"""Lists a campaign's party, and changes several members at once. Each operation is one step to undo."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.rolling import Result, Roll
from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.party import Possession
from rolecall.library import characters, roster
from rolecall.library.library import Library
from rolecall.model import Character, Counter
from rolecall.structs import replace
from rolecall.text import counted, fold

CREDITS = "Credits"


class Report(Struct, frozen=True):
    """What an operation did to one character in one game, or why it skipped them."""

    name: str
    game: str
    lines: tuple[str, ...]
    rolls: tuple[Roll, ...] = ()


_Rule = Callable[[Character, AnyGame], tuple[Character, Result | None]]


def members(library: Library, campaign_id: str, npcs: bool = False) -> list[Character]:
    """Returns the active player characters, followed by the active NPCs if `npcs` is set."""
    kinds = ("pc", "npc") if npcs else ("pc",)
    rows = [row for row in roster.rows(library, campaign_id) if row.state == "active" and row.kind in kinds]
    rows.sort(key=lambda row: (row.kind != "pc", row.sort_name))
    return characters.get_many(library, [row.id for row in rows])


def currency(game: AnyGame) -> str:
    """Returns the name of the game's money."""
    return game.party.currency or CREDITS


def money(character: Character, game: AnyGame) -> int:
    """Returns the character's money: from the sheet if the game has a currency, or else from a counter."""
    if game.party.currency:
        return game.party.purse(character.sheets[game.id])
    return _credits_counter(character).value


def award_xp(library: Library, ids: Sequence[str], game: AnyGame, amount: int) -> list[Report]:
    """Gives `amount` XP to each character."""

    def rule(old: Character, game: AnyGame) -> tuple[Character, None]:
        return old.with_sheet(game.id, game.party.award_xp(old.sheets[game.id], amount)), None

    return _apply_to_each(library, ids, [game], f"Award {amount:,} XP to", rule)


def award_money(library: Library, ids: Sequence[str], game: AnyGame, amount: int) -> list[Report]:
    """Gives `amount` to each character. A negative amount is a charge, which skips anyone who can't pay."""

    def rule(old: Character, game: AnyGame) -> tuple[Character, Result | None]:
        balance = money(old, game)
        if amount < 0 and balance + amount < 0:
            raise RuleError(f"They have only {balance:,} {currency(game)}.")
        if game.party.currency:
            return old.with_sheet(game.id, game.party.with_purse(old.sheets[game.id], balance + amount)), None
        counter, counters = _credits_counter(old), list(old.counters)
        if 0 < counter.most < balance + amount and amount > 0:
            raise RuleError(f"Their {counter.name} counter stops at {counter.most:,}.")
        place = counters.index(counter) if counter in counters else len(counters)
        counters[place : place + 1] = [replace(counter, value=balance + amount)]
        return replace(old, counters=tuple(counters)), Result(
            "", (), f"{CREDITS}: {balance:,} → {balance + amount:,}"
        )

    amount_text = f"{abs(amount):,} {currency(game)}"
    return _apply_to_each(
        library, ids, [game], f"Take {amount_text} from" if amount < 0 else f"Give {amount_text} to", rule
    )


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


def hand_over(
    library: Library, giver_id: str, taker_id: str, game: AnyGame, possession: Possession, count: int = 1
) -> list[Report]:
    """Moves `count` of a possession from one character to another."""
    with library.write("") as write:
        before = characters.load(write.connection, [giver_id, taker_id])
        if giver_id == taker_id or sum(game.id in each.sheets for each in before) < 2:
            raise RolecallError(f"Passing gear takes two characters with {game.title} sheets.")
        giver, taker = before
        if (
            possession not in game.party.possessions(giver.sheets[game.id])
            or not 0 < count <= possession.count
        ):
            raise RolecallError(f"{giver.name} doesn't have that to give.")
        write.label = f"Pass {possession.name} to {taker.name}"
        sheets = game.party.hand_over(giver.sheets[game.id], taker.sheets[game.id], possession, count)
        after = [each.with_sheet(game.id, sheet) for each, sheet in zip(before, sheets, strict=True)]
        after = characters.put(write, after, before)
    return [_report(old, new, game, None) for old, new in zip(before, after, strict=True)]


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
        names = [new.name for old, new in zip(before, after, strict=True) if new != old]
        write.label = f"{verb} {names[0] if len(names) == 1 else counted(len(names), 'character')}"
        characters.put(write, after, before)
    return reports


def _report(old: Character, new: Character, game: AnyGame, result: Result | None) -> Report:
    verdict = [result.verdict] if result and result.verdict else []
    lines = verdict or game.changes(old.sheets[game.id], new.sheets[game.id]) or ["No change."]
    return Report(old.name, game.title, tuple(lines), result.rolls if result else ())
