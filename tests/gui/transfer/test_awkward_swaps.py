"""The preview and the question cards, after swaps that went wrong."""

import pytest
from PySide6.QtWidgets import QCheckBox, QPushButton, QRadioButton

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.model import Counter
from rolecall_gui.safety.question_cards import QuestionCards
from rolecall_gui.transfer.merge_preview import MergePreview
from tests.core.library.swapping import TABLE, campaign_file, edit, planned, take
from tests.core.library.transfer.test_late_files import asked, by_hand, credits, give, person
from tests.core.library.transfer.test_many_libraries import make_repeatable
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


def test_a_gift_that_is_held_back_is_not_previewed_as_a_gain_and_a_loss(library, laptop, monkeypatch):
    make_repeatable(monkeypatch, 1)  # ids decide whose gift is held back
    give(library, "hero", "bo", "Rope")
    give(laptop, "hero", "cy", "Rope")
    (cy,) = (each for each in planned(library, campaign_file(laptop)).incoming if each.mine.id == "cy")
    preview = MergePreview()
    preview.show_incoming(cy)
    assert len(preview.findChildren(QCheckBox)) == len(cy.changes) == 0
