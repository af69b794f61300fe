"""Short ways to write Roles sheets and fights."""

from rolecall.fight.actions import Amend, Entrant
from rolecall.games.roles.combat.actions import Attack
from rolecall.games.roles.combat.state import Scene
from rolecall.games.roles.sheet import Role, Sheet, with_roles
from rolecall.packs.entries import find
from rolecall.structs import replace
from tests.core.fight.scripted import ScriptedFight
from tests.games import GAMES

GAME = GAMES["roles"]
CONTENT = GAME.shipped


def role(name="Fighter", dice=4, **fields):
    return Role(CONTENT.role(name), dice, **fields)


def sheet(*roles, **fields):
    return Sheet(roles or (role(),), **fields)


def edited(old, name, **fields):
    roles = tuple(replace(each, **fields) if each.name == name else each for each in old.roles)
    return with_roles(old, roles)


def scene(*types, **fields):
    return Scene(tuple(find(CONTENT.fight_types, name) for name in types or ["Physical"]), **fields)


def hero(name, *roles, **fields):
    return Entrant(name, "Crew", sheet(*roles, **fields), character_id=name)


def foe(name, *roles, count=1):
    return Entrant(name, "Foes", sheet(*roles), count=count)


class Fight(ScriptedFight):
    def __init__(self, *entrants, setting=None, **more):
        super().__init__("roles", setting or scene(), *entrants, **more)

    def attack(self, target, *faces, using=None, against=None, **fields):
        """Whoever is to act attacks. Each side uses its first role unless another is named."""
        ours, theirs = self[self.turn], self[target]
        using, against = using or ours.sheet.roles[0].name, against or theirs.sheet.roles[0].name
        return self.do(Attack(ours.id, using, theirs.id, against, **fields), *faces)

    def amend(self, name, role_name, **fields):
        self.do(Amend(self[name].id, edited(self[name].sheet, role_name, **fields)))

    def left(self, *names):
        """The dice left in the first role of each."""
        return [self[name].sheet.roles[0].left for name in names]
