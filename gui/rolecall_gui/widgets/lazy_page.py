"""A campaign's tab that is built when it is first shown, to keep start-up short."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rolecall.model import Campaign
from rolecall_gui import theme
from rolecall_gui.widgets.layout import clear, column
from rolecall_gui.widgets.notes import commit_typing


class CampaignView(QWidget):
    """The base class of a tab that shows one campaign."""

    def show_campaign(self, campaign: Campaign | None) -> None:
        raise NotImplementedError

    def print_shown(self) -> bool:
        """Opens a preview of what the tab shows, and returns whether it has anything of its own to print."""
        return False


View = TypeVar("View", bound=CampaignView)


class LazyPage(QWidget, Generic[View]):
    """Stands in for a tab, and calls `make` to build it when it is first shown."""

    def __init__(self, make: Callable[[], View]) -> None:
        super().__init__()
        self._make = make
        self._campaign: Campaign | None = None
        self.page: View | None = None
        # Or a wide page would take room from the sheet, even while another tab is on show.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._column = column()
        self.setLayout(self._column)
        theme.text_size.changed.connect(self._build_again)

    def show_campaign(self, campaign: Campaign | None) -> None:
        self._campaign = campaign
        if self.page:
            self.page.show_campaign(campaign)

    def showEvent(self, event: QShowEvent) -> None:
        self.built()

    def built(self) -> View:
        """Returns the tab, which is built now if it has not been."""
        if self.page is None:
            self.page = self._make()
            self.page.show_campaign(self._campaign)
            self._column.addWidget(self.page)
            self.page.show()
        return self.page

    def _build_again(self) -> None:
        """Replaces the page, which measured itself for another text size."""
        commit_typing(self)
        clear(self._column)
        self.page = None
        if self.isVisible():
            self.built()
