import pytest

from rolecall_gui.widgets.rolls.roll_log import RollLog
from tests.gui.interact import Key, press, settle


@pytest.fixture
def journal(themed, qtbot):
    made = RollLog("Log")
    qtbot.addWidget(made)
    made.show()
    made.add(*([str(number)] for number in range(400)))
    settle()
    return made


def drawn(journal):
    return list(map(int, journal.toPlainText().split()))


def test_the_end_is_always_drawn_as_entries_come_and_go(journal):
    for number in range(400, 550):
        journal.add([str(number)])
        assert drawn(journal)[-30:] == list(range(number - 29, number + 1))
    assert len(drawn(journal)) <= 120
    for count in range(549, -1, -7):
        journal.keep(count)
        assert drawn(journal)[-30:] == list(range(count))[-30:]


def test_scrolling_back_reaches_the_first_entry(journal):
    assert drawn(journal)[0] > 0
    for _ in range(4):
        press(journal, Key.Key_Home)
    assert drawn(journal) == list(range(400))
