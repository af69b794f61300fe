"""A translation made with Qt's own tools, from the real source, comes back out of `tr`."""

import ast
import runpy
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtWidgets import QLabel

import rolecall_gui
from rolecall_gui.widgets.text import tr
from tests.gui import interact

SOURCE = Path(rolecall_gui.__file__).parent

# The window has no tr() in a class body or at module level, so this module supplies one of each.
SAMPLE = """
from rolecall_gui.widgets.text import tr

GREETING = tr("At module level")


class Sample:
    title = tr("In a class body")
"""

FRENCH = {
    "Welcome to Rolecall": "Bienvenue dans Rolecall",  # in a method
    "Open the sample campaigns": "Ouvrir les campagnes d’exemple",  # in a method
    "Copied as {}.": "Copié en {}.",  # in a nested function
    "Solved exactly.": "Résolu exactement.",  # in a module-level function
    "Choose a picture…": "Choisir une image…",  # not ASCII
    "\nAn estimate from {:,} rolls": "\nEstimé sur {:,} jets",  # with an escape
    "At module level": "Au niveau du module",
    "In a class body": "Dans une classe",
}


def run_tool(name, *arguments):
    """Runs one of PySide6's commands through its entry point, wherever pip has put the script."""
    (tool,) = metadata.entry_points(group="console_scripts", name=name)
    script = f"from {tool.module} import {tool.attr} as main; main()"
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("translation") / "sample.py"
    path.write_text(SAMPLE, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def extracted(sample):
    path = sample.with_name("rolecall_fr.ts")
    run_tool("pyside6-lupdate", "-extensions", "py", SOURCE, sample, "-ts", path)
    return path


@pytest.fixture(scope="module")
def compiled(extracted):
    tree = ElementTree.parse(extracted)
    for message in tree.iter("message"):
        if french := FRENCH.get(message.findtext("source")):
            translation = message.find("translation")
            translation.clear()  # which drops the "unfinished" mark
            translation.text = french
    translated, path = extracted.with_name("translated.ts"), extracted.with_suffix(".qm")
    tree.write(translated, encoding="utf-8")
    run_tool("pyside6-lrelease", translated, "-qm", path)
    return path


@pytest.fixture
def french(qapp, compiled):
    translator = QTranslator()
    assert translator.load(str(compiled))
    assert qapp.installTranslator(translator)
    yield
    qapp.removeTranslator(translator)


def test_every_literal_given_to_tr_is_extracted(extracted):
    literals = {
        node.args[0].value
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") == "tr"
        and isinstance(node.args[0], ast.Constant)
    }
    found = {message.findtext("source") for message in ElementTree.parse(extracted).iter("message")}
    assert len(literals) > 500
    assert not literals - found, "Move these calls out of their f-strings."


def test_tr_returns_what_was_translated(french):
    assert {english: tr(english) for english in FRENCH} == FRENCH


def test_text_with_no_translation_stays_in_english(french):
    assert tr("Create a character") == "Create a character"


def test_class_bodies_and_modules_are_translated_as_they_load(french, sample):
    module = runpy.run_path(str(sample))
    assert (module["GREETING"], module["Sample"].title) == ("Au niveau du module", "Dans une classe")


def test_the_window_shows_the_translation(french, app):
    assert "Bienvenue dans Rolecall" in [each.text() for each in app.window.welcome.findChildren(QLabel)]
    interact.click(app.window, "Ouvrir les campagnes d’exemple")
    assert app.window.campaigns.current is not None
