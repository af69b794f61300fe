"""A pack file or workbook merges into the pack that the library has."""

from functools import partial

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QFileDialog

from rolecall.exchange.pack_file import write_pack
from rolecall.exchange.pack_workbook import write_book
from rolecall.games.west_sector.content import Content, WeaponEntry
from rolecall.library import house_rules, packs
from rolecall.library.transfer import pack_merging
from rolecall.packs.layers import Pack
from rolecall.structs import replace
from tests.games import GAMES
from tests.gui.interact import Key, choose, click, click_cell, control, dialog, drop, menu, message, press


def armoury(**bonuses):
    weapons = tuple(WeaponEntry(name=name, bonus=bonus) for name, bonus in bonuses.items())
    return Pack(id="armoury", name="Armoury", game="west-sector", content=Content(weapons=weapons))


MINE, THEIRS = armoury(Pike=0, Maul=2, Sling=0), armoury(Pike=0, Maul=1, Whip=0)


def stored(app):
    (pack,) = packs.list_all(app.library)
    return {each.name: each.bonus for each in pack.content.weapons}


def rows(form):
    model = form.picker.table.model()
    return [(model.index(row, 1).data(), model.index(row, 2).data()) for row in range(model.rowCount())]


@pytest.fixture
def editor(app):
    house_rules.add_pack(app.library, MINE)
    menu(app.window, "File", "Rule packs")
    choose(control(dialog(app.window), "Pack"), "Armoury")
    return dialog(app.window)


@pytest.fixture
def offer(app, editor, tmp_path, monkeypatch):
    def run(pack, suffix=".toml"):
        (path := tmp_path / f"armoury{suffix}").write_bytes(
            (partial(write_pack, GAMES) if suffix == ".toml" else partial(write_book, GAMES))(pack)
        )
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        click(editor, "Import…")
        return dialog(app.window)

    return run


@pytest.mark.parametrize("suffix", [".toml", ".xlsx"])
class TestEitherKindOfFile:
    def test_what_is_mine_is_kept_and_what_is_new_is_added_in_one_step(self, app, editor, offer, suffix):
        form = offer(THEIRS, suffix)
        assert [(words.split()[:2], result) for words, result in rows(form)] == [
            (["Maul", "(weapons):"], "Yours is kept"),
            (["Loses", "Sling"], "Yours is kept"),
            (["Gains", "Whip"], "Added"),
        ]
        assert form.picker.table.records[0].values.endswith(": 2 → 1")
        click(form, "Import")
        assert stored(app) == {"Pike": 0, "Maul": 2, "Sling": 0, "Whip": 0}
        click(editor, "Undo")
        assert packs.list_all(app.library) == [MINE]

    def test_each_difference_can_go_the_other_way(self, app, offer, suffix):
        form = offer(THEIRS, suffix)
        for row in range(3):
            click_cell(form.picker.table, row, "Take")
        assert [result for _, result in rows(form)] == ["Changed", "Removed", "Left out"]
        click(form, "Import")
        assert stored(app) == {"Pike": 0, "Maul": 1}

    def test_taking_every_change_removes_nothing(self, app, offer, suffix):
        form = offer(THEIRS, suffix)
        click(form, "Take every changed entry")
        click(form, "Import")
        assert stored(app) == {"Pike": 0, "Maul": 1, "Sling": 0, "Whip": 0}

    def test_cancelling_changes_nothing_and_keeps_the_ticks(self, app, offer, suffix):
        form = offer(THEIRS, suffix)
        click_cell(form.picker.table, 0, "Take")
        press(form, Key.Key_Escape)
        assert packs.list_all(app.library) == [MINE]
        assert rows(offer(THEIRS, suffix))[0][1] == "Changed"


def test_a_pack_dropped_on_the_window_is_previewed_too(app, tmp_path):
    house_rules.add_pack(app.library, MINE)
    (path := tmp_path / "armoury.toml").write_bytes(write_pack(GAMES, THEIRS))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    drop(app.window, data, app.window.rect().center())
    click(dialog(app.window), "Import")
    assert stored(app) == {"Pike": 0, "Maul": 2, "Sling": 0, "Whip": 0}


def test_the_same_pack_again_asks_nothing(editor, offer):
    assert offer(MINE) is editor
    assert message(editor) == "Nothing in Armoury has changed."


def test_a_pack_in_the_trash_comes_back_with_its_own_entries(app, editor, offer):
    click(editor, "Delete")
    click(offer(THEIRS), "Import")
    assert stored(app) == {"Pike": 0, "Maul": 2, "Sling": 0, "Whip": 0}


def test_an_entry_added_while_the_preview_is_open_is_kept(app, offer):
    form = offer(THEIRS)
    packs.edit(app.library, MINE.id, "Add", lambda _: armoury(Pike=0, Maul=2, Sling=0, Net=0))
    click(form, "Import")
    assert "Net" in stored(app)


def test_another_games_pack_with_the_same_id_is_added_beside_it(app, offer):
    offer(replace(MINE, name="Troupe", game="roles", content=GAMES["roles"].content_type()))
    mine, other = packs.list_all(app.library)
    assert (mine, other.name) == (MINE, "Troupe")


def test_a_name_in_another_case_is_the_same_entry():
    merged = pack_merging.merged(armoury(Maul=2), armoury(maul=1), {})
    assert merged == armoury(Maul=2)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_difference_in_any_list_is_put_into_words_and_can_be_taken(game):
    mine = theirs = Pack(name="Mine", game=game.id, content=game.shipped)
    for table in game.schema.tables:
        theirs = theirs.with_entries(table, (replace(each, text="Anew") for each in mine.entries(table)[1:]))
    theirs = replace(theirs, name="Theirs", replaces=("abilities",))
    found = pack_merging.compared(GAMES, mine, theirs)
    assert all(each.words for each in found)
    assert pack_merging.merged(mine, theirs, {each.path: True for each in found}) == theirs
