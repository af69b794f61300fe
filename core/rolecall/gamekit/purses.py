"""The money that a character has, on their sheet or in a counter."""

from rolecall.errors import RuleError
from rolecall.gamekit.game import AnyGame
from rolecall.model import Character, Counter
from rolecall.structs import replace
from rolecall.text import fold

CREDITS = "Credits"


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


def _credits_counter(character: Character) -> Counter:
    return next((each for each in character.counters if fold(each.name) == fold(CREDITS)), Counter(CREDITS))
