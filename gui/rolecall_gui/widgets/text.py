"""Text on its way to Qt, which guesses at HTML and reads & as a shortcut."""

from datetime import datetime
from html import escape

from PySide6.QtCore import QCoreApplication, QDateTime, QLocale

from rolecall.figures import Figure


def tr(text: str) -> str:
    """Returns the installed translation of `text`, or `text` itself if there is none.

    `pyside6-lupdate -extensions py gui -ts FILE.ts` extracts every plain `tr("…")` into the unnamed context,
    so that is the context searched here. It can't see a call inside an f-string, or text held in a variable.
    """
    return QCoreApplication.translate("", text)


def tooltip(text: str) -> str:
    """A tooltip that shows the text as it is."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def caption(text: str) -> str:
    """For a button, tab or menu item."""
    return text.replace("&", "&&")


def breakdown(title: str, figure: Figure, footer: str = "") -> str:
    """A tooltip that lists a number's contributions."""
    rows = "".join(
        f"<tr><td>{escape(part.label)}&nbsp;&nbsp;</td><td align=right><nobr>{part.shown}</nobr></td></tr>"
        for part in figure.parts
    )
    total = f"<tr><td><b>{escape(title)}</b>&nbsp;&nbsp;</td><td align=right><b>{figure.value}</b></td></tr>"
    return f"<table style='white-space:pre'>{rows}{total}</table>{f'<p>{tooltip(footer)}' if footer else ''}"


def date_and_time(stored: str) -> str:
    when = QDateTime.fromSecsSinceEpoch(int(datetime.fromisoformat(stored).timestamp()))
    locale = QLocale()
    return locale.toString(when, f"d MMM yyyy, {locale.timeFormat(QLocale.FormatType.ShortFormat)}")
