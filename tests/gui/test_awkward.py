"""From start to export, in an awkward folder and a German locale, with awkward text."""

import csv
import io
import json
import os

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QLocale

from rolecall.library.safety import backups, integrity
from rolecall_gui.cli import main
from tests.gui.interact import click, dialog, menu, texts, write

NAME = "=1+1 <b>& [/url] 🎲 o\ufb03ce"
TYPED = NAME + "\0"


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Jörg 山田 #1 100%"
    monkeypatch.setenv("ROLECALL_HOME", str(folder))
    usual = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    yield folder
    QLocale.setDefault(usual)


@pytest.fixture
def export(app, home):
    menu(app.window, "Character", "New character")
    wizard = dialog(app.window)
    click(wizard, "Surprise me")
    click(wizard, "Create")
    app.window.sheet.header.name.selectAll()
    app.window.sheet.header.name.insert(TYPED)
    app.window.sheet.notes.insertPlainText(TYPED)
    app.restart()

    def run(form):
        out = home / f"out.{form}"
        assert main(["export", "--format", form, "--out", str(out)]) == 0
        return out

    return run


def test_the_text_is_kept_found_and_backed_up(app, export, home):
    assert (app.stored(NAME).notes, app.library.path.parent) == (NAME, home)
    write(app.window.roster.search, "OFFICE")
    assert texts(app.window.roster.table) == [NAME]
    assert integrity.contents(backups.take(app.library.path, "requested").path)[0].characters == [NAME]


def test_the_text_stays_text_in_every_export(export):
    assert "&lt;b&gt;&amp;" in export("html").read_text("utf-8")
    assert "[/url]" not in export("bbcode").read_text("utf-8")
    assert NAME in export("text").read_text("utf-8")
    rows = list(csv.reader(io.StringIO(export("csv").read_text("utf-8-sig"))))
    assert not [cell for row in rows for cell in row if cell.startswith("=")]
    assert "=1+1 <b>& [/url]" in " ".join(PdfReader(export("pdf")).pages[0].extract_text().split())


@pytest.mark.parametrize("form", ["rolecall", "csv", "markdown", "bbcode", "text"])
def test_the_name_comes_back_from_an_export(export, home, capsys, form):
    odd = "#" if os.name == "nt" else "?"  # Windows forbids ? in a file's name
    other = "--library", str(home / f"other {odd}.sqlite")
    assert main([*other, "import", str(export(form))]) == 0
    capsys.readouterr()
    main([*other, "list", "--json"])
    assert [each["name"] for each in json.loads(capsys.readouterr().out)] == [NAME]
