import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QTextDocument

from rolecall import __version__, folders
from rolecall_gui import theme
from rolecall_gui.help.manual import MANUAL, pages
from tests.gui.interact import Key, choose, click, control, dialog, menu, press, texts


def test_the_manual_opens_offline_and_follows_its_links(app):
    press(app.window, Key.Key_F1)
    manual = dialog(app.window)
    assert texts(manual.contents)[:3] == [
        f"Quick start: a {who}" for who in ("player", "GM at a table", "referee by post")
    ]
    picture = manual.page.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl("images/sheet.png")
    )
    assert 300 < picture.width() < manual.page.viewport().width()
    manual.page.anchorClicked.emit(QUrl("commands.md#dice-notation"))
    assert "4d6kh3" in manual.page.toPlainText()


def test_every_link_in_the_docs_leads_somewhere():
    for page in [*MANUAL.glob("*.md"), MANUAL.parent / "README.md"]:
        for link in re.findall(r"\]\((?!https)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"


def test_the_manual_has_every_page_but_the_developers_and_links_to_none_of_those():
    left_out = {page.name for page in MANUAL.glob("*.md")} - {page.name for page in pages()}
    assert left_out == {"architecture.md", "install.md", "performance.md", "testing.md"}
    for page in pages():
        assert [name for name in left_out if f"]({name}" in page.read_text(encoding="utf-8")] == []


def test_the_list_of_shortcuts_has_all_of_the_menus(app):
    listed = (MANUAL / "shortcuts.md").read_text(encoding="utf-8")
    keys = {each.shortcut().toString() for each in app.window.findChildren(QAction)}
    assert [each for each in keys if each not in listed] == []


def test_about_shows_the_version_the_data_folder_and_the_licence(app):
    menu(app.window, "Help", "About")
    about = dialog(app.window)
    assert str(folders.data_folder()) in about.facts.text()
    assert any(__version__ in each.text() for each in about.findChildren(type(about.facts)))
    assert about.text.toPlainText().startswith("MIT License")


def test_settings_change_the_theme_at_once_and_the_paper_for_good(app, window, qapp):
    menu(window, "Edit", "Settings")
    form = dialog(window)
    choose(control(form, "Theme"), "Dark")
    choose(control(form, "Paper"), "A4")
    try:
        click(form, "Apply")
        assert theme.colors() is theme.DARK
    finally:
        theme.apply(qapp, theme.LIGHT)
    menu(app.restart(), "File", "Export")
    assert dialog(app.window).paper.value == "A4"
