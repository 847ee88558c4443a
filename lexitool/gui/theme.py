"""Colours and text size. Ask for a colour when painting, since the theme can change at any time."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from lexitool.preferences import recall, remember

SCHEMES = {"system": "Follow the System", "light": "Light", "dark": "Dark"}
TEXT_SIZES = (80, 90, 100, 110, 125, 150, 175, 200)
_OWN_FONT = "own font"

# Each name's light and dark colour. The "-soft" ones and "highlight" go behind ordinary text.
COLOURS = {
    "window": ("#f5f5f3", "#24262a"),
    "base": ("#ffffff", "#1a1c1f"),
    "stripe": ("#f8f8f7", "#202226"),
    "button": ("#fbfbfa", "#33363c"),
    "border": ("#d6d7d5", "#41454c"),
    "text": ("#1d2125", "#e6e7e9"),
    "muted": ("#5f666d", "#a2a8b0"),
    "disabled": ("#a0a4a8", "#6a6f77"),
    "accent": ("#1f6399", "#7db8e8"),
    "on-accent": ("#ffffff", "#10202d"),
    "accent-soft": ("#d7e7f5", "#2b4660"),
    "accept": ("#1c7340", "#74cf96"),
    "accept-soft": ("#dff2e5", "#1f3d2b"),
    "reject": ("#b3362c", "#f2958c"),
    "reject-soft": ("#fbe5e2", "#472826"),
    "flag": ("#8f5a00", "#e8b75c"),
    "flag-soft": ("#fdf0d2", "#433718"),
    "highlight": ("#ffe9a3", "#5e4c12"),
}

_Role = QPalette.ColorRole
_PALETTE = {
    "base": (_Role.Base, _Role.ToolTipBase),
    "stripe": (_Role.AlternateBase,),
    "border": (_Role.Mid,),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Accent, _Role.Link, _Role.LinkVisited),
    "on-accent": (_Role.HighlightedText,),
}
# Qt outlines these in a darker shade of the window, which vanishes on a dark one.
_EMPTY_MARKS = f"""
    QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked,
    QAbstractItemView::indicator:unchecked, QMenu::indicator:unchecked:non-exclusive {{
        border: 1px solid {COLOURS["muted"][1]}; width: 12px; height: 12px;
    }}
    QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
"""
# Indic vowel signs and stacked consonants reach well above and below a Latin line.
_LINE_ROOM = 1.75


@cache
def is_dark() -> bool:
    return QApplication.palette().window().color().lightness() < 128


def colour(name: str) -> QColor:
    return QColor(COLOURS[name][is_dark()])


def row_height(widget: QWidget) -> int:
    """The height of one line of a list or table, in any script."""
    return round(QFontMetrics(widget.font()).height() * _LINE_ROOM)


def scaled_font(factor: float, *, bold: bool = False) -> QFont:
    return QFont(_scaled_font(factor, bold))


@cache
def _scaled_font(factor: float, bold: bool) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * factor)
    font.setBold(bold)
    return font


def set_font(widget: QWidget, font: QFont, factor: float = 1) -> None:
    """A font that is so many times the text size, and outlasts a change of theme. Qt would forget it."""
    font = QFont(font)
    font.setPointSizeF(QApplication.font().pointSizeF() * factor)
    widget.setFont(font)
    widget.setProperty(_OWN_FONT, [font, factor])


def scheme() -> str:
    return recall("theme", "system")


def set_scheme(name: str) -> None:
    remember("theme", name)
    apply_theme()


def text_size() -> int:
    """In per cent of the usual size."""
    size = recall("text-size", 100)
    return size if size in TEXT_SIZES else 100


def step_text_size(steps: int) -> None:
    """No steps at all means back to the usual size."""
    place = min(max(TEXT_SIZES.index(text_size()) + steps, 0), len(TEXT_SIZES) - 1)
    remember("text-size", TEXT_SIZES[place] if steps else 100)
    apply_theme()


def follow_system(now: Qt.ColorScheme) -> None:
    if scheme() == "system" and (now == Qt.ColorScheme.Dark) != is_dark():
        apply_theme()


def apply_theme() -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    hints = app.styleHints()
    asked = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(scheme(), Qt.ColorScheme.Unknown)
    hints.setColorScheme(asked)
    dark = Qt.ColorScheme.Dark == (hints.colorScheme() if asked == Qt.ColorScheme.Unknown else asked)
    colours = {name: both[dark] for name, both in COLOURS.items()}
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setPointSizeF(max(font.pointSizeF(), 10.5) * text_size() / 100)
    # Widgets under a style sheet ignore changes to the application's palette and font.
    app.setStyleSheet("")
    is_dark.cache_clear()
    app.setPalette(_palette(colours))
    _scaled_font.cache_clear()
    app.setFont(font)
    app.setStyleSheet(_style_sheet(colours, font) + dark * _EMPTY_MARKS)
    for widget in app.allWidgets():
        if kept := widget.property(_OWN_FONT):
            set_font(widget, *kept)


def _palette(colours: dict[str, str]) -> QPalette:
    palette = QPalette(QColor(colours["button"]), QColor(colours["window"]))
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, QColor(colours[name]))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["disabled"]))
    return palette


def _style_sheet(c: dict[str, str], font: QFont) -> str:
    points, line = font.pointSizeF(), QFontMetrics(font).height()
    return f"""
        QLabel[role="title"] {{ font-size: {points * 1.8:.1f}pt; font-weight: 600; }}
        QLabel[role="heading"] {{ font-size: {points * 1.15:.1f}pt; font-weight: 600; }}
        QLabel[role="muted"] {{ color: {c["muted"]}; }}
        QLabel[role="error"] {{ color: {c["reject"]}; }}
        QLabel[role="notice"] {{ background: {c["flag-soft"]}; border-radius: 4px; padding: 6px 10px; }}
        QLineEdit {{
            background: {c["base"]}; border: 1px solid {c["border"]}; border-radius: 4px; padding: 0 3px;
            min-height: {round(line * 1.35)}px;
        }}
        QTextEdit[role="field"] {{
            background: {c["base"]}; border: 1px solid {c["border"]}; border-radius: 4px;
        }}
        QLineEdit:focus, QTextEdit[role="field"]:focus {{ border-color: {c["accent"]}; }}
        QLineEdit:disabled, QTextEdit[role="field"]:disabled {{ background: {c["window"]}; }}
        QPushButton {{
            background: {c["button"]}; border: 1px solid {c["border"]}; border-radius: 4px; padding: 5px 12px;
        }}
        QPushButton:hover, QPushButton:focus {{ border-color: {c["accent"]}; }}
        QPushButton:pressed, QPushButton:checked {{ background: {c["accent-soft"]}; }}
        QPushButton[role="primary"] {{
            background: {c["accent"]}; border-color: {c["accent"]}; color: {c["on-accent"]};
        }}
        QPushButton[role="primary"]:hover, QPushButton[role="primary"]:focus {{ border-color: {c["text"]}; }}
        QPushButton:disabled {{
            background: {c["window"]}; border-color: {c["border"]}; color: {c["disabled"]};
        }}
        QTabBar[role="pages"]::tab {{
            border: none; border-bottom: 3px solid transparent; color: {c["muted"]}; padding: 8px 14px 5px;
        }}
        QTabBar[role="pages"]::tab:hover {{ color: {c["text"]}; }}
        QTabBar[role="pages"]::tab:selected {{ border-color: {c["accent"]}; color: {c["text"]}; }}
        QListWidget[role="links"] {{ background: transparent; border: none; }}
        QListWidget[role="links"]::item {{ border-radius: 4px; padding: 6px 4px; }}
        QListWidget[role="links"]::item:hover, QListWidget[role="links"]::item:selected {{
            background: {c["accent-soft"]}; color: {c["text"]};
        }}
        QFrame[role="bar"] {{ border-bottom: 1px solid {c["border"]}; }}
        QFrame[role="card"] {{
            background: {c["base"]}; border: 1px solid {c["border"]}; border-radius: 6px;
        }}
    """
