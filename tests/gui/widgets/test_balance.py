import pytest
from PySide6.QtTest import QTest

from rolecall_gui.widgets.balance import BalanceField
from rolecall_gui.widgets.controls import Field
from rolecall_gui.widgets.layout import column, holder
from tests.gui.interact import LEFT, Key, activate, message, press, write


@pytest.fixture
def field(qtbot):
    made, other = BalanceField("Credits", value=100), Field("Other")
    window = holder(column(other, made))
    qtbot.addWidget(window)
    window.resize(600, 300)
    window.show()
    activate(window)
    made.heard, made.other = [], other
    made.changed.connect(made.heard.append)
    made.adjusted.connect(made.heard.append)
    made.holder = window
    return made


@pytest.mark.parametrize(
    ("typed", "balance"),
    [("-25", 75), ("+25", 125), ("25", 25), ("− 25", 75), ("100-25", 75), ("+1,200 - 5", 1295), ("0", 0)],
)
def test_a_sign_changes_the_balance_and_a_plain_number_sets_it(field, typed, balance):
    write(field, typed)
    assert (field.value(), field.text(), field.heard) == (balance, f"{balance:,}", [balance, balance - 100])


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("-101", "would leave -1"),
        ("lots", "“lots” is not an amount"),
        ("2,5", "not an amount"),
        ("2.5", "not an amount"),
        ("9" * 12, "the most is 999,999,999"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_balance(field, typed, why):
    write(field, typed)
    assert why in message(field.window())
    assert (field.text(), field.heard) == ("100", [])


def test_a_click_selects_the_balance_and_each_change_applies_once(field):
    field.other.setFocus()
    QTest.mouseClick(field, LEFT)
    QTest.keyClicks(field, "-25")
    press(field, Key.Key_Return)
    QTest.keyClicks(field, "-5")
    field.other.setFocus()
    assert field.heard == [75, -25, 70, -5]


def test_what_is_half_typed_applies_to_the_latest_balance(field):
    write(field, "-25", enter=False)
    field.show_value(200)
    press(field, Key.Key_Return)
    assert field.heard == [175, -25]


def test_arrows_step_and_escape_or_an_empty_field_change_nothing(field):
    write(field, "")
    write(field, "-25", enter=False)
    press(field, Key.Key_Escape)
    press(field, Key.Key_Up)
    assert field.heard == [101, 1]


def test_an_equals_sign_sets_a_negative_balance(field):
    field.low = -50
    write(field, "=-5")
    assert field.value() == -5
