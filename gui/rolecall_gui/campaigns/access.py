"""Which races, classes and roles a campaign allows."""

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.house_rules import access_key, usual_access
from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.model import Access, Campaign
from rolecall.structs import replace
from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card
from rolecall_gui.widgets.tables.columns import CheckColumn, Column
from rolecall_gui.widgets.tables.records import RecordTable
from rolecall_gui.widgets.text import tr


class _Line(Struct, frozen=True):
    """One pack entry, with the access that it has by default (`usual`) and in this campaign."""

    name: str
    table: str
    key: str
    usual: Access
    access: Access


def _column(title: str, access: Access) -> Column:
    return CheckColumn(
        title, lambda line: line.access == access, 92, lambda line, _: replace(line, access=access)
    )


class AccessDialog(Form):
    """Lets the GM mark each race, class or role of one game as allowed, on approval or banned."""

    def __init__(self, parent: QWidget, library: Library, campaign: Campaign, game: AnyGame) -> None:
        self._library, self._campaign = library, campaign
        content, lines = campaigns.rules(library, replace(campaign, access={}), game.id).content, []
        for table in game.schema.restrictable_tables:
            for entry in getattr(content, table):
                key, usual = access_key(game, table, entry), usual_access(entry)
                lines.append(
                    _Line(entry.name, game.schema.tables[table], key, usual, campaign.access.get(key, usual))
                )
        columns = [
            Column(tr("Name"), "name", bold=True),
            Column(tr("List"), "table", 80),
            _column(tr("Allowed"), "allowed"),
            _column(tr("On approval"), "approval"),
            _column(tr("Not allowed"), "banned"),
        ]
        self.table = RecordTable(
            tr("What is allowed"),
            columns,
            lambda _, rows: self.table.show_records(rows),
            removable=False,
            scrolls=True,
        )
        self.table.show_records(lines)
        lead = label(
            tr("The wizard leaves out what is not allowed. Existing characters only get a notice."),
            "muted",
            True,
        )
        super().__init__(
            parent,
            tr("What {} allows").format(campaign.name),
            tr("Apply"),
            self._apply,
            lead,
            (Card("", self.table), 1),
        )
        resize_for_text(self, 680, 620)

    def _apply(self) -> None:
        lines: tuple[_Line, ...] = self.table.records
        if all(line.access == "banned" for line in lines):
            raise RolecallError(tr("Leave the players something to pick."))
        listed, chosen = (
            {line.key for line in lines},
            {line.key: line.access for line in lines if line.access != line.usual},
        )

        def change(old: Campaign) -> Campaign:
            return replace(
                old, access={key: value for key, value in old.access.items() if key not in listed} | chosen
            )

        campaigns.edit(self._library, self._campaign.id, tr("Change what is allowed"), change)
