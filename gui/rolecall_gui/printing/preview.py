"""The print preview."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from rolecall.errors import RolecallError
from rolecall.exchange.files import refuse_library
from rolecall.progress import Watcher
from rolecall_gui.printing.document import Document
from rolecall_gui.printing.page_view import PrintedPages
from rolecall_gui.printing.pdf import PAPERS, chosen_paper, missing_font_warning, pdf_bytes
from rolecall_gui.widgets.controls import DropDown, button, check, label, show_text
from rolecall_gui.widgets.dialogs import Dialog, Form
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.sending import files
from rolecall_gui.widgets.text import tr

# With no printer, the print dialog of these systems never appears. Qt's own dialog can print to a file.
_NEEDS_A_PRINTER = sys.platform in ("win32", "darwin")


class PrintPreview(Dialog):
    """Shows a document's pages, and prints them or saves them as a PDF."""

    keeps_draft = False

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, tr("Print preview"))
        self.view, self.place = PrintedPages(document), label(look="muted")
        self.view.changed.connect(self._show_page_number)
        self.paper = DropDown(tr("Paper"), {paper: tr(paper) for paper in PAPERS})
        self.paper.show_value(document.paper)
        self.paper.changed.connect(self._change_paper)
        self.whole = check(tr("&Whole page"), lambda: self.view.show_whole_page(self.whole.isChecked()))
        self.warning = label(wrap=True)
        confirm = button(tr("&Print…"), self._choose_printer, "primary")
        save = button(tr("&Save as PDF…"), self._save)
        close = button(tr("Close"), self.reject)
        controls = row(
            label(tr("Paper")), self.paper, self.whole, None, self.place, None, close, save, confirm
        )
        self.setLayout(column((self.view, 1), self.warning, controls, margin=12))
        show_text(self.warning, missing_font_warning(document.sources))
        confirm.setDefault(True)
        self.resize(820, min(960, self.screen().availableGeometry().height() - 80))
        self.view.setFocus()
        self._show_page_number()

    def _show_page_number(self) -> None:
        words = tr("Page {} of {}, and counting") if self.view.counting else tr("Page {} of {}")
        self.place.setText(words.format(self.view.current, len(self.view.pages)))

    def _change_paper(self) -> None:
        self.view.show_document(replace(self.view.document, paper=self.paper.value))

    def _save(self) -> None:
        shown = self.view.document

        def make() -> bytes:
            with progress(self, tr("Exporting…")) as advance:
                count = shown.characters
                return pdf_bytes(shown, lambda done: advance(done, count))

        with reporting(self):
            files.save_as(self, shown.title, ".pdf", make)

    def _choose_printer(self) -> None:
        # Made only now, since finding the system's printers can be slow.
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if _NEEDS_A_PRINTER and self.printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            self._offer_pdf()
            return
        self.printer.setDocName(self.view.document.title)
        self.printer.setPageSize(self.view.document.page_size)
        dialog = QPrintDialog(self.printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(self._print, Qt.ConnectionType.QueuedConnection)
        QDialog.open(dialog)  # PySide hides this overload on QPrintDialog

    def _offer_pdf(self) -> None:
        words = tr("This computer has no printer installed. You can save a PDF, and print that elsewhere.")
        Form(self, tr("No printer"), tr("Save as PDF…"), self._save, label(words, wrap=True)).open()

    def _print(self, accepted: int) -> None:
        if not accepted:
            return
        document, ranges = self.view.document, self.printer.pageRanges()

        def wanted(number: int) -> bool:
            return ranges.isEmpty() or ranges.contains(number)

        self.printer.setFullPage(True)  # the pages bring their own margins
        with reporting(self):
            if file := self.printer.outputFileName():  # which Qt writes itself
                refuse_library(Path(file))
            with progress(self, tr("Printing…")) as advance:
                document.print_on(self.printer, partial(self._advance, advance), wanted)
            self.accept()

    def _advance(self, advance: Watcher, done: int) -> None:
        try:
            advance(done, self.view.document.characters)
        except RolecallError:
            self.printer.abort()  # before the painter ends, which would send the pages so far
            raise


def open_preview(parent: QWidget, make: Callable[[str], Document]) -> PrintPreview:
    """Opens and returns a print preview. `make` lays the document out, given the user's paper."""
    preview = PrintPreview(parent.window(), make(chosen_paper()))
    preview.open()
    return preview
