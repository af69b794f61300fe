"""How the Party tab scales. Its baseline is loading every member's sheets, measured in the same run."""

import os
import tempfile
from pathlib import Path

from speed import SIZES, populate, report, seconds  # isort: skip (it sets up Qt's platform)

from PySide6.QtWidgets import QApplication

from rolecall.library import campaigns, characters
from rolecall.library.library import Library
from rolecall.library.party import party_members
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.party.pane import PartyPane
from rolecall_gui.workspace import Workspace


def measure(library, size):
    (campaign,) = campaigns.list_all(library)
    pane = PartyPane(Workspace(library))
    pane.show_campaign(campaign)
    pane.npcs.setChecked(True)
    pane.resize(1160, 680)
    baseline = seconds(lambda: party_members.members(library, campaign.id, npcs=True), 3)
    first = party_members.members(library, campaign.id, npcs=True)[0].id

    def reopen():
        pane.hide()
        pane.show()

    def edit():
        characters.edit(library, [first], "Edit", lambda old: replace(old, player=f"{old.player}x"))

    report(f"Open the Party tab, {size:,}", seconds(reopen, 5), baseline, 0.25)
    report(f"Follow an edit, {size:,}", seconds(edit, 5), baseline, 0.25)
    pane.close()


if __name__ == "__main__":
    theme.apply(QApplication([]), theme.LIGHT)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLECALL_HOME"] = home
        populate(path := Path(home, "crowd.sqlite"), SIZES[-1])
        with Library(path) as crowded:
            measure(crowded, SIZES[-1])
