"""The party's status as a post, outside a fight."""

from collections.abc import Sequence

from rolecall.exchange.forum_text import markup_for
from rolecall.gamekit.catalogue import Catalogue
from rolecall.model import Character, Chip
from rolecall.packs.rules import Rules


def party_status(catalogue: Catalogue, title: str, party: Sequence[Character], format: str) -> str:
    """Returns a line for each character: their health, conditions and counters."""
    markup = markup_for(format)
    lines = [markup.strong(title)]
    for character in party:
        words = []
        for game_id, sheet in character.sheets.items():
            game = catalogue[game_id]
            combat = game.combat(Rules(game.shipped))
            state = game.post_rules(combat).alone(character.name, sheet)
            figures = (game.health(sheet).text, combat.wording.beside_health(state.combatants[1]))
            chips = combat.wording.chips(state, state.combatants[1])
            words.append(with_chips(", ".join(filter(None, figures)), chips))
        words += [
            f"{each.name} {each.value}{f'/{each.most}' if each.most else ''}" for each in character.counters
        ]
        lines.append(markup.line(character.name, "; ".join(words)))
    return markup.document(title, [lines])


def with_chips(health: str, chips: Sequence[Chip]) -> str:
    return f"{health} ({', '.join(chip.text for chip in chips)})" if chips else health
