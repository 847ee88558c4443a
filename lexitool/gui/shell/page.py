"""What the window expects of a screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from lexitool.gui.shell.workspace import Workspace


@dataclass(frozen=True)
class Command:
    """One line gives the menu item, the shortcut and the help sheet's row."""

    # Empty for one that is only in the help sheet.
    menu: str
    label: str
    run: Callable[[], object]
    # Such as "Ctrl+E". Alternatives are parted by "; ".
    shortcut: str = ""
    # None for an item that never shows a tick.
    checked: bool | None = None
    # Single keys, as `key_name` gives them. The page takes them itself, so that fields can be typed in.
    keys: tuple[str, ...] = ()
    # Whether holding such a key down does it again.
    repeats: bool = False


class Page(QWidget):
    takeover_changed = Signal()

    def __init__(self, workspace: "Workspace", parent: QWidget | None = None) -> None:
        """A page appears sooner if it is made in its place: Qt styles every widget again when it moves."""
        super().__init__(parent)
        self.workspace = workspace
        self.takes_over = False

    def take_over(self, takes_over: bool) -> None:
        """While it does, the window shows and offers no other page."""
        if takes_over != self.takes_over:
            self.takes_over = takes_over
            self.takeover_changed.emit()

    def commands(self) -> Sequence[Command]:
        """The window offers these while the page is in view."""
        return ()

    def receive(self, payload: object) -> None:
        """Take what another page sent with `Workspace.page_requested`."""
