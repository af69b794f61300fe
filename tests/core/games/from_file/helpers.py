"""Short ways to write small game files, their sheets and their fights."""

import re
from pathlib import Path

from rolecall.fight.actions import Begin, Entrant
from rolecall.games.from_file.checking import checked_game
from rolecall.games.from_file.combat.state import Attack, Scene
from tests.core.fight.scripted import ScriptedFight
from tests.games import GAMES

TOP = 'game_format = 1\nid = "small"\ntitle = "Small"\n'
MANUAL_STAGES = re.findall(
    r"```toml\n(.*?)```", (Path(__file__).parents[4] / "docs" / "game-files.md").read_text("utf-8"), re.DOTALL
)
LANTERN = "\n".join(MANUAL_STAGES)


def small(text):
    return checked_game(TOP + text)


def typed(game, *lines):
    game = GAMES[game] if isinstance(game, str) else game
    return game.parser(game.shipped).sure_sheet("\n".join(lines))


class Fight(ScriptedFight):
    """`party` and `foes` are typed sheets, by name. `opening` are the faces that begin it."""

    def __init__(self, game, party, foes, *opening):
        self.game = GAMES[game] if isinstance(game, str) else game
        entrants = (
            *(
                Entrant(name, "Party", typed(game, text), name, is_player=True)
                for name, text in party.items()
            ),
            *(Entrant(name, "Foes", typed(game, "Kind: foe", text)) for name, text in foes.items()),
        )
        super().__init__(self.game, Scene(), *entrants, begin=False)
        self.do(Begin(), *opening)

    def attack(self, target, *faces, others=(), weapon="", **options):
        """Whoever is to act attacks, with their first weapon unless another is named."""
        who = self[self.turn]
        weapon = weapon or self.game.book.attacks(who.sheet)[0].name
        options = {key.replace("_", " "): value for key, value in options.items()}
        others = tuple(self[each].id for each in others)
        return self.do(Attack(who.id, self[target].id, weapon, others, options), *faces)

    def figures(self, name, *labels):
        return [self.game.layout.value(self[name].sheet, each) for each in labels]

    def is_up(self, name):
        return self.combat.is_active(self[name])
