"""What a crowded round costs the GM, with the players rolling real dice and choosing their targets."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolecall.dice.sources import RandomDice
from tests.gui.combat.crowd import BOSS, MINIONS, WEST, health, open_crowd, with_grenades
from tests.gui.combat.helpers import log, turn, who_rolls
from tests.gui.interact import CTRL, LEFT, PLAIN, Key, click, control, settle, texts


class Effort:
    """Makes and counts every input. A key with a modifier is one, and each key goes where the focus is."""

    def __init__(self, fight):
        self.fight, self.inputs, self.prompts = fight, 0, 0
        fight.controller.asking.connect(self._asked)

    def _asked(self):
        self.prompts += self.fight.controller.pending is not None

    def key(self, key, modifier=PLAIN):
        self.inputs += 1
        QTest.keyClick(QApplication.focusWidget(), key, modifier)
        settle()

    def enter(self, line=""):
        for letter in line:
            self.key(letter)
        self.key(Key.Key_Return)
        assert not self.fight.prompt.field.text() or not self.fight.prompt.isVisible(), (
            self.fight.prompt.hint.text()
        )

    def click(self, widget, rect):
        assert widget.visibleRegion().contains(rect.center()), "it would have to be scrolled to"
        self.inputs += 1
        QTest.mouseClick(widget, LEFT, pos=rect.center())
        settle()

    def press(self, name):
        button = control(self.fight, name)
        self.click(button, button.rect())

    def aim(self, targets, name):
        self.click(
            targets.viewport(), targets.visualRect(targets.model().index(texts(targets).index(name), 0))
        )


# Initiative, four attacks with their damage and ammunition (or a lightsaber's second die), and nine defences.
AS_WORDS = "bbaa", "h5 4", "h7 5", "mmhmmhmmm", "h3 5", "m3"
AS_FACES = "10 10 18 19", "10 5 4", "8 7 5", "10 10 19 10 10 18 10 10 10", "10 3 5", "18 3"


@pytest.mark.parametrize(
    ("lines", "most"), [(AS_WORDS, 45), (AS_FACES, 75)], ids=["hit or miss", "every d20"]
)
def test_a_round_of_thirteen_takes_few_prompts_and_inputs(app, lines, most):
    fight = open_crowd(app, WEST)
    who_rolls(fight, "The players")
    app.window.workspace.dice.source = RandomDice(2)
    effort, targets = Effort(fight), fight.panel.targets
    initiative, juno, dov, defences, ilse, fenn = lines

    def attack(who, target, line):
        assert turn(fight) == who
        effort.aim(targets, target)
        effort.enter(line)

    effort.enter()
    effort.enter(initiative)
    attack("Juno Okafor", "Boss", juno)
    attack("Dov Halloran", "Boss", dov)
    effort.key(Key.Key_P, CTRL)
    assert len(fight.prompt.reading.missing) == 9
    effort.enter(defences)
    attack("Ilse Varga", "Minion 4", ilse)
    attack("Fenn Marrow", "Minion 7", fenn)

    assert (turn(fight), log(fight).count(" attacks ")) == ("Round 1 is over", 13)
    assert health(fight, BOSS, *MINIONS) == [17, 5, 5, 5, 0, 5, 5, 5, 5]
    assert effort.prompts <= 7  # with the next round's initiative, which is now being asked for
    assert effort.inputs <= most


@pytest.mark.parametrize(("mode", "line"), [("The app", ""), ("The players", "2 7")])
def test_a_grenade_on_four_foes_takes_three_inputs_and_its_dice(app, mode, line):
    fight = open_crowd(app, WEST, equip=with_grenades, minions=3)
    app.script(1, 1, 1, 1)
    click(fight, "Begin the fight")
    who_rolls(fight, mode)
    app.script(2, 3, 4)
    effort = Effort(fight)

    effort.aim(fight.panel.choices, "Frag grenade")
    effort.click(fight.panel.board, fight.panel.board.tokens()[BOSS])
    effort.enter(line)

    assert health(fight, BOSS, 6, 7, 8) == [23, 0, 0, 0]
    assert fight.controller.state.combatants[1].sheet.gear[0].count == 1
    assert effort.inputs <= 3 + len(line)
