import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from rolecall_gui.printing import preview as preview_module
from rolecall_gui.printing.party import party_document
from rolecall_gui.printing.preview import open_preview
from tests.games import GAMES, shipped_rules
from tests.gui import interact


@pytest.fixture
def preview(make, qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    opened = open_preview(
        parent, lambda _: party_document(GAMES, "Night Run", make(3, "roles"), bytes, "A4", shipped_rules)
    )
    qtbot.waitUntil(lambda: opened.place.text() == "Page 1 of 4")
    yield opened
    parent.close()


def answer_print_dialog(preview, path, code):
    """Prints to a file. The system's own dialog is never shown, since a test could not answer it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(preview_module, "_NEEDS_A_PRINTER", False)
        patch.setattr(preview_module, "QPrintDialog", lambda printer, parent: QDialog(parent))
        interact.click(preview, "Print…")
    preview.printer.setOutputFileName(str(path))
    preview.printer.setFromTo(2, 3)
    preview.findChild(QDialog).done(code)
    interact.settle()


def test_the_keyboard_turns_the_pages(preview):
    interact.click(preview, "Whole page")
    interact.press(preview.view, Qt.Key.Key_PageDown)
    assert preview.place.text() == "Page 2 of 4"


def test_the_chosen_pages_print_on_the_chosen_paper(preview, tmp_path):
    interact.choose(preview.paper, "Letter")
    answer_print_dialog(preview, tmp_path / "out.pdf", QDialog.DialogCode.Accepted)
    pages = PdfReader(tmp_path / "out.pdf").pages
    assert [page.extract_text().split()[-1] for page in pages] == ["2", "3"]
    assert pages[0].mediabox.width == 612


def test_cancelling_the_print_dialog_prints_nothing(preview, tmp_path):
    answer_print_dialog(preview, tmp_path / "out.pdf", QDialog.DialogCode.Rejected)
    assert not (tmp_path / "out.pdf").exists()
    assert preview.isVisible()


@pytest.mark.qt_log_ignore("QPainter::begin.*", extend=True)
def test_a_print_that_cannot_start_says_so(preview, tmp_path):
    answer_print_dialog(preview, tmp_path / "absent" / "out.pdf", QDialog.DialogCode.Accepted)
    assert "could not start" in interact.message(preview)


def test_the_preview_saves_a_pdf(preview, tmp_path, monkeypatch):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *asked: (str(tmp_path / Path(asked[2]).name), "")
    )
    interact.click(preview, "Save as PDF…")
    assert len(PdfReader(tmp_path / "Night Run.pdf").pages) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the dialog is the system's, and it blocks")
def test_qts_own_print_dialog_opens_with_or_without_a_printer(preview):
    interact.click(preview, "Print…")
    assert preview.findChild(QPrintDialog).isVisible()


def test_with_no_printer_print_says_so_and_offers_the_pdf(preview, tmp_path, monkeypatch):
    monkeypatch.setattr(preview_module, "_NEEDS_A_PRINTER", True)
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.pdf"), ""))
    interact.click(preview, "Print…")
    offer = interact.dialog(preview)
    assert offer.windowTitle() == "No printer"
    interact.click(offer, "Save as PDF…")
    assert len(PdfReader(tmp_path / "out.pdf").pages) == 4


def test_printing_to_a_file_never_replaces_a_library(preview, library):
    before = library.path.read_bytes()
    answer_print_dialog(preview, library.path, QDialog.DialogCode.Accepted)
    assert "is a library or a backup" in interact.message(preview)
    assert library.path.read_bytes() == before
