from types import SimpleNamespace

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from rolecall_gui.printing.prose import preview_markdown, prose_document
from rolecall_gui.settings import user_settings
from tests.gui import interact
from tests.gui.printing.test_pdf import pages_of, words

pytestmark = pytest.mark.usefixtures("themed")


def read(markdown):
    return pages_of(prose_document("Recap", markdown, "A4"))


def test_markdown_prints_without_its_marks():
    (page,) = read("# Recap\n\n## Loot\n\nA **big** [door](x).\n\n- rope\n\n3. third\n\n> said\n\n`2d6`")
    assert words(page) == "Recap Loot A big door. • rope 3. third said 2d6 Recap Page 1"


def test_emphasis_prints_in_its_own_font():
    fonts = {}
    (page,) = read("plain\n\n**strong**")
    page.extract_text(visitor_text=lambda text, _, __, font, ___: fonts.setdefault(text.strip(), font))
    assert fonts["plain"] != fonts["strong"]


def test_html_stays_text_and_no_image_is_loaded(tmp_path):
    image = QImage(9, 9, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save(str(tmp_path / "map.png"))
    (page,) = read(
        f"Sword <a gift> <b>x</b>\n\n<div>y</div>\n\n![The map]({(tmp_path / 'map.png').as_uri()})"
    )
    assert "Sword <a gift> <b>x</b> <div>y</div> [The map]" in words(page)
    assert not page.images


def test_a_long_text_loses_nothing_and_each_page_is_headed():
    lines = [f"word{number}" for number in range(120)]
    pages = read("---\n" + "\n\n".join(lines) + "\n\n---\n")
    assert [word for page in pages for word in words(page).split() if word.startswith("word")] == lines
    assert len(pages) > 1
    assert all(words(page).startswith("Recap, continued") for page in pages[1:])


def test_a_tables_headings_repeat_on_each_page():
    pages = read("| Who | Owes |\n|---|--:|\n" + "| Tam | 200 |\n" * 90)
    assert len(pages) > 1
    assert all("Who Owes Tam 200" in words(page) for page in pages)


@pytest.mark.parametrize(
    "markdown", ["", "-", ">" * 200 + " deep", "|a" * 60 + "|\n" + "|-" * 60 + "|", "😀 *x*"]
)
def test_odd_markdown_still_prints(markdown):
    assert words(read(markdown)[0]).startswith("Recap")


def test_the_preview_opens_on_the_chosen_paper(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    user_settings().setValue("paper", "Letter")
    preview_markdown(parent, SimpleNamespace(library=None), "Recap", "We won.")
    preview = interact.dialog(parent)
    assert (preview.paper.value, preview.place.text()) == ("Letter", "Page 1 of 1")
