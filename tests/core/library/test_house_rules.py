"""Updating sheets to the packs keeps hand edits, and changes the rest."""

import shutil
from pathlib import Path

import pytest

from rolecall.games.encounter_critical import sheet as critical
from rolecall.games.roles import sheet as roles
from rolecall.games.west_sector import sheet as west
from rolecall.library import campaigns, characters, house_rules, packs
from rolecall.library.library import Library
from rolecall.library.storage.transaction import encode
from rolecall.model import Campaign, Character
from rolecall.packs.layers import Pack, entries_in
from rolecall.packs.updates import with_edits_noted
from rolecall.structs import replace, with_fields
from tests.games import GAMES

# For each game: a table, a field of its entries with two new values, and a sheet that holds an entry.
CASES = {
    "roles": ("roles", "tools", ("A spoon", "A ladle"), lambda e: roles.Sheet(roles=(roles.Role(e, 3),))),
    "west-sector": ("weapons", "bonus", (7, 8), lambda e: west.Sheet(weapons=(west.loaded_weapon(e),))),
    "encounter-critical": ("items", "price", (7, 8), lambda e: critical.Sheet(gear=(critical.Gear(e),))),
}


class Table:
    """A campaign with a pack, and a character who holds one shipped entry."""

    def __init__(self, library, game_id):
        self.library, self.game = library, GAMES[game_id]
        self.table, self.field, (self.first, self.second), self.sheet_with = CASES[game_id]
        self.shipped = getattr(self.game.shipped, self.table)[0]
        self.pack = Pack(name="Ours", game=game_id, content=self.game.content_type())
        house_rules.add_pack(library, self.pack)
        self.campaign = Campaign(name="Home", games=(game_id,), packs=(self.pack.id,))
        sheets = {game_id: self.sheet_with(self.shipped)}
        characters.add(
            library, self.campaign, [Character(id="ann", campaign_id="", name="Ann", sheets=sheets)]
        )

    @property
    def sheet(self):
        return characters.get(self.library, "ann").sheets[self.game.id]

    def entry(self, value, text=None):
        return with_fields(self.shipped, {self.field: value, "text": text or self.shipped.text})

    def edit_pack(self, value, text=None):
        entries = [self.entry(value, text)]
        packs.edit(self.library, self.pack.id, "Edit", lambda old: old.with_entries(self.table, entries))

    def edit_sheet(self, value, noted=True):
        (held,) = entries_in(self.sheet)
        after = self.sheet_with(with_fields(held, {self.field: value}))
        if noted:
            content = campaigns.rules(self.library, self.campaign, self.game.id).content
            after = with_edits_noted(self.sheet, after, content)
        characters.edit(self.library, ["ann"], "Edit", lambda old: old.with_sheet(self.game.id, after))

    def update(self):
        """Updates the sheet, and returns its copy's value and text."""
        house_rules.update_sheets(self.library, self.campaign, ["ann"])
        assert house_rules.outdated(self.library, self.campaign) == []
        (held,) = entries_in(self.sheet)
        return getattr(held, self.field), held.text


@pytest.fixture(params=CASES)
def table(request, library):
    return Table(library, request.param)


@pytest.mark.parametrize("noted", [True, False], ids=["noted", "from an earlier release"])
def test_a_hand_edit_is_kept_while_the_other_fields_follow(table, noted):
    table.edit_sheet(table.first, noted)
    assert house_rules.outdated(table.library, table.campaign) == []
    table.edit_pack(table.second, "Anew")
    ((_, lines),) = house_rules.outdated(table.library, table.campaign)
    assert "keeps what was edited by hand" in lines[1]
    assert table.update() == (table.first, "Anew")


def test_an_unedited_copy_follows_each_edit_to_the_pack_and_is_stored_as_before(table):
    for value, text in ((table.first, "One"), (table.second, "Two")):
        table.edit_pack(value, "A draft")
        table.edit_pack(value, text)
        assert table.update() == (value, text)
        assert encode(table.sheet) == encode(table.game.tidy(table.sheet_with(table.entry(value, text))))
    assert "edited" not in encode(table.sheet)


def test_an_unedited_copy_goes_back_to_the_shipped_entry_when_the_pack_is_deleted(table):
    table.edit_pack(table.first)
    table.update()
    packs.delete(table.library, table.pack)
    table.update()
    assert list(entries_in(table.sheet)) == [table.shipped]


def test_a_hand_edit_is_kept_though_the_pack_once_had_or_later_has_that_value(table):
    table.edit_pack(table.first)
    table.edit_pack(table.second)
    table.update()
    table.edit_sheet(table.first)
    for value in (table.second, table.first, table.second):
        table.edit_pack(value, "Anew")
        assert table.update() == (table.first, "Anew")


def test_a_field_that_is_set_back_follows_the_pack_again(table):
    table.edit_sheet(table.first)
    table.edit_sheet(getattr(table.shipped, table.field))
    assert "edited" not in encode(table.sheet)
    table.edit_pack(table.second)
    assert table.update()[0] == table.second


def test_the_first_releases_charts_and_classes_still_update(tmp_path):
    game, old = GAMES["encounter-critical"], Path(__file__).parents[2] / "fixtures/format-1/library.sqlite"
    with Library(shutil.copyfile(old, tmp_path / "old.sqlite")) as library:
        updated = 0
        for campaign in campaigns.list_all(library):
            ids = [each.id for each, _ in house_rules.outdated(library, campaign)]
            content = campaigns.rules(library, campaign, game.id).content
            for key in ids:
                house_rules.update_sheets(library, campaign, [key])
                sheet = characters.get(library, key).sheets[game.id]
                assert set(sheet.charts) <= set(content.charts)
                assert {each.entry for each in sheet.classes} <= set(content.classes)
                updated += 1
    assert updated == 15


def test_a_campaigns_approval_is_never_taken_for_a_hand_edit(library):
    game = GAMES["encounter-critical"]
    race = next(each for each in game.shipped.races if not each.needs_approval)
    rules = campaigns.rules(library, Campaign(name="Home", games=(game.id,)), game.id)
    assert house_rules.updater(library, game.id, rules).latest(replace(race, needs_approval=True)) == race
