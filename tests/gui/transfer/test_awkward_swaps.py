"""The preview and the question cards, after swaps that went wrong."""

import pytest
from PySide6.QtWidgets import QCheckBox, QPushButton, QRadioButton

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.model import Counter
from rolecall_gui.safety.question_cards import QuestionCards
from tests.core.library.swapping import TABLE, campaign_file, edit, planned, take
from tests.core.library.transfer.test_late_files import asked, by_hand, credits, give, person
from tests.gui.interact import settle


@pytest.fixture
def laptop(themed, library, tmp_path):
    kara = person("hero", "Kara", ("Rope", 1), counters=(Counter("Credits", 100),))
    characters.add(library, TABLE, [kara, person("bo", "Bo"), person("cy", "Cy")])
    with Library(tmp_path / "laptop.sqlite") as opened:
        take(opened, campaign_file(library))
        yield opened


def test_a_picked_reply_stays_while_another_question_is_answered(library, laptop):
    for each, player in ((library, "Pat"), (laptop, "Sam")):
        by_hand(each, -20)
        edit(each, player=player)
    take(library, campaign_file(laptop))
    cards = QuestionCards(library, most=20, named=True)
    cards.show_questions(asked(library))
    cards.findChildren(QRadioButton)[-1].click()
    for _ in range(2):
        next(each for each in cards.findChildren(QPushButton) if each.isVisible()).click()
        cards.show_questions(asked(library))
        settle()
    assert (credits(library), asked(library)) == (60, [])
