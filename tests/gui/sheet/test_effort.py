"""How many clicks each common act takes from a sheet, in every game that has it."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolecall.gamekit import purses
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.conditions import Condition
from rolecall.library import characters
from rolecall.library.party import party_actions
from rolecall.structs import replace
from tests.games import GAMES
from tests.gui.interact import LEFT, Key, activate, click, click_cell, click_item, control, dialog, press

ROLES = "roles", "The Long Way to Tessaly", "Odalys Quill", "Mumbo"
WEST = "west-sector", "Salt Run to Meridian Gate", "Ilse Varga", "Ratchet"
CRITICAL = "encounter-critical", "The Vaults of Gorm", "Nib Underfoot", "Thundra Vex"
MEND = AbilityEntry(name="Mend", targets="friend", healing="2", uses=2)


class Player(QObject):
    """Plays one character from their sheet, and counts every press of the mouse."""

    def __init__(self, app, game_id, campaign, name, friend):
        super().__init__()
        self.app, self.game, self.name, self.friend = app, GAMES[game_id], name, friend
        self.window, self._presses = app.open_sample(campaign, name), 0
        self.view = self.window.sheet.playing

    def eventFilter(self, watched, event):
        self._presses += event.type() == QEvent.Type.MouseButtonPress and event.spontaneous()
        return False

    def clicks(self, *steps):
        """Takes the steps, each a button's name or a function, and returns the clicks that they took."""
        self._presses = 0
        QApplication.instance().installEventFilter(self)
        try:
            for step in steps:
                step() if callable(step) else click(self.view, step)
        finally:
            QApplication.instance().removeEventFilter(self)
        return self._presses

    def sheet(self, name=None):
        return self.app.stored(name or self.name).sheets[self.game.id]

    def health(self, name=None):
        sheet = self.sheet(name)
        return (
            sum(role.left for role in sheet.roles) if self.game.id == "roles" else self.game.health(sheet).now
        )

    def change(self, name=None, **fields):
        who, changed = self.app.stored(name or self.name), replace(self.sheet(name), **fields)
        characters.edit(self.app.library, [who.id], "", lambda old: old.with_sheet(self.game.id, changed))

    def types(self, field, text):
        activate(field)
        QTest.mouseClick(field, LEFT)
        field.selectAll()
        QTest.keyClicks(field, text)
        press(field, Key.Key_Return)

    @property
    def rolls(self):
        return [roll for each in self.window.workspace.rolls.recent for roll in each.result.rolls]


@pytest.mark.parametrize(
    ("who", "button", "faces", "rolls"),
    [
        (ROLES, "3d6: Scoundrel", (1, 2, 3), 1),  # both to attack and to defend
        ((*WEST[:2], "Fenn Marrow", ""), "Attack: Blaster pistol", (2, 3, 6), 3),
        (WEST, "Defend, melee", (2,), 1),
        (WEST, "Defend, ranged", (2,), 1),
        (WEST, "Initiative", (2,), 1),
        (WEST, "Use: Push", (2, 3, 4), 3),
        (CRITICAL, "My round: Six-Shooter", (10, 4, 56), 3),
        (CRITICAL, "Saving Throw", (56,), 1),
        (CRITICAL, "Initiative", (5,), 1),
    ],
)
def test_an_attack_a_defence_or_a_power_is_one_click_with_all_its_rolls(app, who, button, faces, rolls):
    player = Player(app, *who)
    dice = app.script(*faces)
    assert (player.clicks(button), len(player.rolls), dice.left) == (1, rolls, [])


@pytest.mark.parametrize(("who", "test"), [(ROLES, "Scoundrel"), (WEST, "DEX"), (CRITICAL, "Sneak")])
def test_a_bomb_is_one_click_with_its_test(app, who, test):
    player = Player(app, *who)
    player.change(abilities=(Ability(AbilityEntry(name="Bomb", test=test, damage="d6", uses=1)),))
    assert (player.clicks("Use: Bomb"), player.sheet().abilities[0].left) == (1, 0)
    assert len(player.rolls[0].dice) > 1 or player.rolls[0].dice[0].sides in (20, 100)


@pytest.mark.parametrize("who", [WEST, CRITICAL])
def test_a_hit_or_healing_is_one_click_and_typing(app, who):
    player = Player(app, *who)
    player.change(**({"armour": None} if who is WEST else {}))
    before, amount = player.health(), player.view.health.amount
    assert (player.clicks(lambda: player.types(amount, "3")), player.health()) == (1, before - 3)
    assert (player.clicks(lambda: player.types(amount, "+2")), player.health()) == (1, before - 1)


def test_in_roles_a_hit_or_healing_is_one_click(app):
    player = Player(app, *ROLES)
    pips, before = control(player.view, "Scoundrel: dice left"), player.health()
    for left in (before - 1, before):
        clicks = player.clicks(lambda: QTest.mouseClick(pips, LEFT, pos=pips.place_of(2).center()))
        assert (clicks, player.health()) == (1, left)


@pytest.mark.parametrize("who", [ROLES, WEST, CRITICAL])
def test_healing_a_friend_is_two_clicks_and_one_step_to_undo(app, who):
    player = Player(app, *who)
    player.change(abilities=(Ability(MEND),))
    theirs = player.sheet(player.friend)
    hurt = {ROLES: lambda: {"roles": (replace(theirs.roles[0], lost=2), *theirs.roles[1:])}}
    hurt |= {WEST: lambda: {"hp": 2}, CRITICAL: lambda: {"damage": 4}}
    player.change(player.friend, **hurt[who]())
    before = player.health(player.friend)
    assert player.clicks("Mend on a friend", lambda: click_item(player.view.friends, player.friend)) == 2
    assert (player.health(player.friend), player.sheet().abilities[0].left) == (before + 2, 1)
    app.library.undo()
    assert (player.health(player.friend), player.sheet().abilities[0].left) == (before, 2)


@pytest.mark.parametrize("who", [ROLES, WEST, CRITICAL])
def test_a_condition_is_two_clicks_to_gain_and_one_to_end(app, who):
    player = Player(app, *who)
    name = player.game.shipped.conditions[0].name
    assert player.clicks("Add a condition", lambda: click_item(player.view.health.menu, name)) == 2
    (held,) = player.view.play.conditions
    assert (isinstance(held, Condition), held.name) == (True, name)
    assert (player.clicks(f"End {name}"), player.view.play.conditions) == (1, ())


@pytest.mark.parametrize("who", [WEST, CRITICAL])
def test_buying_is_one_click_and_typing(app, who):
    player = Player(app, *who)
    offer = next(each for each in player.game.party.shop(player.game.shipped) if each.price)
    player.types(player.view.progress.money, "5000")

    def type_its_name():
        search = dialog(player.window).focusWidget()
        QTest.keyClicks(search, offer.entry.name)
        press(search, Key.Key_Return)

    assert player.clicks("Buy…", type_its_name) == 1
    assert purses.money(app.stored(player.name), player.game) == 5000 - offer.price
    assert offer.entry.name in [each.name for each in player.game.party.possessions(player.sheet())]


@pytest.mark.parametrize(("who", "first"), [(WEST, ()), (CRITICAL, ("The JM confirms the deed",))])
def test_a_level_is_at_most_three_clicks(app, who, first):
    player = Player(app, *who)
    player.change(**({"classes": (replace(player.sheet().classes[0], deed=False),)} if first else {}))
    party_actions.award_xp(app.library, [app.stored(player.name).id], player.game, 1200)
    level = player.game.level(player.sheet())
    assert player.clicks(*first, "Level up…", lambda: click(dialog(player.window), "Roll")) <= 3
    assert player.game.level(player.sheet()) > level


def test_advancement_in_roles_is_three_clicks(app):
    player = Player(app, *ROLES)
    app.script(2, 4, 6)
    steps = (
        "Advance…",
        lambda: click_cell(control(dialog(player.window), "Roles used"), 1, "Used"),
        lambda: click(dialog(player.window), "Roll"),
    )
    assert (player.clicks(*steps), player.sheet().roles[1].dice) == (3, 4)
