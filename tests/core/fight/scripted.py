"""A fight in any game, played with scripted dice."""

from functools import partial

from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.fight.actions import Begin
from rolecall.fight.events import LogLine
from rolecall.fight.record import FightRecord, set_up
from rolecall.fight.steps import read_setup, read_step
from rolecall.fight.throws import StepDice
from rolecall.library.storage.transaction import encode
from rolecall.packs.rules import Rules
from tests.games import GAMES


def scripted(plan, faces):
    """Calls `plan` with dice that show `faces`, and fails unless it rolls exactly those."""
    dice = GivenDice(faces)
    planned = plan(dice)
    assert not dice.left, f"these faces were never rolled: {dice.left}"
    return planned


def key_of(step, name):
    return next((each.key for each in step.outcomes if each.name == name), name)


class ScriptedFight:
    """`table["Ann"]` is that combatant as they now stand. Every face given must be rolled."""

    def __init__(self, game, scene, *entrants, options=None, faces=(), begin=True):
        game = GAMES[game] if isinstance(game, str) else game
        rules = Rules(game.shipped, options or {})
        self.combat, self.tactics = game.combat(rules), partial(game.tactics, rules)
        setup = scripted(lambda dice: set_up(self.combat, scene, entrants, dice), faces)
        self.record = FightRecord(self.combat, setup)
        if begin:
            self.do(Begin())

    def __getitem__(self, name):
        (found,) = (each for each in self.state.lineup() if each.name == name)
        return found

    @property
    def state(self):
        return self.record.state

    @property
    def order(self):
        return [each.name for each in self.state.lineup()]

    @property
    def turn(self):
        """The name of whoever is to act, or None."""
        current = self.combat.current(self.state)
        return current and current.name

    @property
    def verdict(self):
        """None while the fight goes on."""
        return self.combat.verdict(self.state) if self.combat.is_over(self.state) else None

    @property
    def said(self):
        """What the last step wrote in the log."""
        return " ".join(event.text for event in self.record.last.events if isinstance(event, LogLine))

    def do(self, action, *faces):
        return self._take(scripted(lambda dice: self.record.plan(action, dice), faces))

    def do_at_random(self, action, seed):
        return self._take(self.record.plan(action, RandomDice(seed)))

    def override(self, *faces, **rulings):
        """A ruling may be given by its name alone, where the last step has one result of that name."""
        keyed = {key_of(self.record.last, name): value for name, value in rulings.items()}
        return self._take(scripted(lambda dice: plan_override(self.record, keyed, dice), faces))

    def undo(self):
        assert self.record.last
        self.record.position -= 1

    def redo(self):
        assert self.record.undone
        self.record.position += 1

    def reread(self):
        """The record as it would come back from storage."""
        steps = self.record.steps[: self.record.position]
        setup = read_setup(self.combat, encode(self.record.setup))
        return FightRecord(self.combat, setup, tuple(read_step(self.combat, encode(step)) for step in steps))

    def _take(self, step):
        self.record.append(step)
        return step


def plan_override(record, rulings, dice):
    """Decides the last step again with the same faces and some rulings. Any new roll uses `dice`."""
    return record.decide_override(rulings, StepDice(dice, record.latest.step.keyed_throws))
