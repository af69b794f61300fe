"""Translates and escapes text for Qt, which guesses at HTML and reads & as a shortcut."""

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
    """Returns a tooltip that shows the text literally, even if it looks like HTML."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def caption(text: str) -> str:
    """Escapes & in text for a button, tab or menu item, so that it is not read as a shortcut."""
    return text.replace("&", "&&")


def breakdown(title: str, figure: Figure, footer: str = "") -> str:
    """Returns an HTML table of a figure's contributions and total, for a tooltip."""
    rows = "".join(
        f"<tr><td>{escape(part.label)}&nbsp;&nbsp;</td><td align=right><nobr>{part.shown}</nobr></td></tr>"
        for part in figure.parts
    )
    total = f"<tr><td><b>{escape(title)}</b>&nbsp;&nbsp;</td><td align=right><b>{figure.value}</b></td></tr>"
    return f"<table style='white-space:pre'>{rows}{total}</table>{f'<p>{tooltip(footer)}' if footer else ''}"


def date_and_time(stored: str) -> str:
    """Formats an ISO timestamp in the user's time zone and locale."""
    when = QDateTime.fromSecsSinceEpoch(int(datetime.fromisoformat(stored).timestamp()))
    locale = QLocale()
    return locale.toString(when, f"d MMM yyyy, {locale.timeFormat(QLocale.FormatType.ShortFormat)}")
