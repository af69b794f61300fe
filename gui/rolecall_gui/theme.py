"""Colours, type and icons, in a light and a dark scheme."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QDir, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette
from PySide6.QtWidgets import QApplication

from rolecall_gui.settings import user_settings
from rolecall_resources import FOLDER

TITLE = 1.9  # a title's size, as a multiple of the text's


@dataclass(frozen=True)
class Colors:
    """The colours of one scheme, named by their use. `style.qss` refers to them by these names."""

    window: str
    card: str
    line: str
    edge: str
    text: str
    muted: str
    faint: str
    accent: str
    primary: str
    pressed: str
    tint: str  # the background of a selection
    warm: str  # the background of changed text
    good: str
    ruling: str  # amber, for overrides and warnings
    harm: str  # red, for damage and errors


LIGHT = Colors(
    *("#f4f4f8", "#ffffff", "#e1e2ea", "#c9cbd8"),
    *("#1d2030", "#5f667b", "#999fb1"),
    *("#5143d4", "#5548d9", "#4437bd", "#e9e7fc", "#fcf0d6"),
    *("#17794c", "#955f00", "#c22f43"),
)
DARK = Colors(
    *("#16171f", "#20222d", "#2f3241", "#434759"),
    *("#e8e9f1", "#a0a6ba", "#6b7186"),
    *("#ada4ff", "#6557ea", "#7669f5", "#2f2c54", "#40351c"),
    *("#5ccf97", "#f0b94f", "#ff8191"),
)


class TextSize(QObject):
    """The user's text size, as a `scale` of the system's. `changed` fires once a new one has been applied."""

    changed = Signal()
    scale = 1.0


text_size = TextSize()


def colors() -> Colors:
    """Returns the colours of the scheme that is in use."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def _setting(key: str) -> str:
    return str(user_settings().value(key, ""))


def initialize(app: QApplication) -> None:
    """Applies the saved text size and theme, and refreshes the theme when the system's scheme changes."""
    app.styleHints().colorSchemeChanged.connect(lambda: refresh(app))
    refresh(app)


def refresh(app: QApplication) -> None:
    """Applies the text size and the scheme that Settings names, or else the system's."""
    percent = _setting("text_size")
    scale = int(percent) / 100 if percent.isdecimal() and 50 <= int(percent) <= 300 else 1.0
    resized = scale != text_size.scale
    if resized:
        app.setFont(font(scale / text_size.scale))
        text_size.scale = scale
    system = DARK if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    apply(app, {"light": LIGHT, "dark": DARK}.get(_setting("theme"), system))
    if resized:
        text_size.changed.emit()


def apply(app: QApplication, scheme: Colors) -> None:
    """Sets the application's palette and style sheet from `scheme`."""
    QDir.setSearchPaths("icons", [str(FOLDER / "icons")])
    if not app.styleSheet():
        app.setStyle("Fusion")
    palette, role = QPalette(QColor(scheme.card), QColor(scheme.window)), QPalette.ColorRole
    for color, roles in (
        (scheme.card, (role.Base, role.ToolTipBase)),
        (scheme.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (scheme.faint, (role.PlaceholderText,)),
        (scheme.primary, (role.Highlight, role.Accent)),
        (scheme.accent, (role.Link,)),
        ("#ffffff", (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.faint))
    app.setPalette(palette)
    size = app.font().pointSizeF()
    sizes = {"title": f"{size * TITLE}pt", "subtitle": f"{size * 1.3}pt", "small": f"{size * 0.9}pt"}
    app.setStyleSheet(Template((FOLDER / "style.qss").read_text()).safe_substitute(asdict(scheme) | sizes))


@contextmanager
def styled_afterwards() -> Iterator[None]:
    """Holds back the style sheet while a window is built, as Qt restyles a widget at each placing."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    held = app.styleSheet()
    app.setStyleSheet("")
    try:
        yield
    finally:
        app.setStyleSheet(held)


def font(scale: float = 1.0, bold: bool = False) -> QFont:
    """Returns the application's font at `scale` times its size."""
    chosen = QApplication.font()
    chosen.setPointSizeF(chosen.pointSizeF() * scale)
    if bold:
        chosen.setWeight(QFont.Weight.DemiBold)
    return chosen


@cache
def icon(name: str, color: str = "") -> QIcon:
    """Returns the named icon, tinted with `color` if one is given. Its own grey suits both schemes."""
    drawn = QIcon(str(FOLDER / "icons" / f"{name}.svg"))
    if not color:
        return drawn
    pixmap = drawn.pixmap(64)
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(color))
    tinted = QIcon(pixmap)
    tinted.addPixmap(drawn.pixmap(64), QIcon.Mode.Disabled)
    return tinted
