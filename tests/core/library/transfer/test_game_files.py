"""Game files in a library: changing one, and sending it to another."""

import shutil

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.library import characters, game_files, sharing
from rolecall.library.library import Library
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.model import Campaign, Character
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.from_file.helpers import LANTERN
from tests.core.library.swapping import campaign_file, character_file, edit_sheet, sheet_of

HOME = Campaign(id="home", name="Home", games=("lantern",))
OTHER_GAME = 'game_format = 1\nid = "lantern"\ntitle = "Lantern"\n[scores]\nGlow = "d6"\nOil = "d6"\n'


@pytest.fixture
def gm(library):
    game_files.save(library, None, LANTERN + "\n# The rat is the king in disguise.\n")
    game = library.games["lantern"]
    sheet = game.generate(Rules(game.shipped), RandomDice(1))
    characters.add(
        library, HOME, [Character(id="hero", campaign_id="home", name="Kara", sheets={"lantern": sheet})]
    )
    return library


@pytest.fixture
def player(empty_template, tmp_path):
    with Library(shutil.copyfile(empty_template, tmp_path / "player.sqlite")) as library:
        yield library


def take(library, data, name="sent.rolecall"):
    return importing.import_sources(library, [read_source(name, data, None, library)], None)[0]


def text_of(library):
    return library.games.files["lantern"].text


def change(library, old, new):
    game_files.save(library, library.games.files["lantern"], text_of(library).replace(old, new))


def figures(library):
    ((game_id, sheet),) = characters.get(library, "hero").sheets.items()
    return library.games[game_id].summary(sheet)["figures"]


def test_a_game_is_there_after_a_restart_and_only_in_its_own_library(gm, player):
    gm.close()
    with Library(gm.path) as again:
        assert (again.games.titles["lantern"], "Brawn" in figures(again)) == ("Lantern", True)
    assert "lantern" not in player.games


def test_a_change_is_previewed_drops_nothing_and_is_one_step_to_undo(gm):
    before, old = figures(gm), gm.games.files["lantern"]
    text = old.text.replace('Coins = "2d6 * 10"', "Debts = 0")
    ((name, lines),) = game_files.consequences(gm, game_files.edited(gm.games, old, text))
    assert name == "Kara"
    assert any("Coins" in each for each in lines)
    game_files.save(gm, old, text)
    assert "Coins" not in figures(gm)
    assert sheet_of(gm).tallies["Coins"] == before["Coins"]
    gm.undo()
    assert (figures(gm), text_of(gm)) == (before, old.text)


def test_a_label_that_comes_back_or_says_what_it_was_has_its_value(gm):
    coins = figures(gm)["Coins"]
    change(gm, 'Coins = "2d6 * 10"', "Debts = 0")
    change(gm, "Debts = 0", 'Pence = { was = "Coins" }')
    assert figures(gm)["Pence"] == coins


def test_a_game_in_use_cannot_be_removed(gm):
    with pytest.raises(RolecallError, match="still uses this game"):
        game_files.remove(gm, "lantern")


def for_players(gm):
    return write_bundle(exporting.bundle_for_players(gm, [sharing.copy_of(gm, HOME)]))


@pytest.mark.parametrize("send", [character_file, for_players])
def test_a_player_gets_the_game_without_its_foes_or_comments(gm, player, send):
    data = send(gm)
    assert b"Marsh rat" not in data
    assert b"disguise" not in data
    take(player, data)
    assert figures(player) == figures(gm)


def test_a_character_who_comes_back_leaves_the_gms_game_whole(gm, player):
    take(player, character_file(gm))
    edit_sheet(player, lambda sheet: replace(sheet, tallies={"Coins": sheet.tallies["Coins"] + 5}))
    whole = text_of(gm)
    take(gm, character_file(player))
    assert (text_of(gm), figures(gm), list(gm.games.files)) == (whole, figures(player), ["lantern"])


def test_a_later_version_updates_the_players_and_an_earlier_one_does_not(gm, player):
    first = character_file(gm)
    take(player, first)
    change(gm, '"Gear Armour"', '"Gear Armour + 7"')
    take(player, character_file(gm))
    take(player, first)
    assert figures(player)["Armour"] >= 7
    assert list(player.games.files) == ["lantern"]


def test_two_games_with_one_id_do_not_overwrite_each_other(gm, player):
    game_files.save(player, None, OTHER_GAME)
    take(player, character_file(gm))
    take(player, character_file(gm))
    assert (list(player.games.files), text_of(player)) == (["lantern", "lantern-2"], OTHER_GAME)
    assert figures(player) == figures(gm)
    take(gm, character_file(player))
    assert list(gm.games.files) == list(characters.get(gm, "hero").sheets) == ["lantern"]


def test_edits_to_different_lines_are_both_kept(gm, player):
    take(player, campaign_file(gm))
    change(gm, "d6 + 2", "d6 + 3")
    change(player, 'unarmed = "d2"', 'unarmed = "d3"')
    take(gm, campaign_file(player))
    assert "d6 + 3" in text_of(gm)
    assert '"d3"' in text_of(gm)


def test_edits_to_one_line_keep_theirs_as_a_second_game(gm, player):
    take(player, campaign_file(gm))
    change(gm, "d6 + 2", "d6 + 3")
    change(player, "d6 + 2", "d6 + 4")
    take(gm, campaign_file(player))
    assert "d6 + 3" in text_of(gm)
    assert "d6 + 4" in gm.games.files["lantern-2"].text


def test_a_toml_file_revises_its_own_game_and_no_other(gm):
    take(gm, LANTERN.replace("d6 + 2", "d6 + 3").encode(), "lantern.toml")
    take(gm, OTHER_GAME.encode(), "lantern.toml")
    assert list(gm.games.files) == ["lantern", "lantern-2"]
    assert "d6 + 3" in text_of(gm)


def test_undo_will_not_overwrite_another_programs_change_to_a_game(player):
    game_files.save(player, None, LANTERN)
    change(player, "2d6 * 10", "3d6 * 10")
    with Library(player.path) as other:
        change(other, "3d6 * 10", "4d6 * 10")
    with pytest.raises(RolecallError, match="was skipped"):
        player.undo()
    assert 'Coins = "4d6 * 10"' in text_of(player)
