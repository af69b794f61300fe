"""Game files in a library: changing one, and sending it to another."""

import re
import shutil

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.fight.actions import Begin, Entrant, Finish
from rolecall.fight.record import set_up
from rolecall.gamekit.actions import Hurt
from rolecall.games.from_file.combat.state import Scene
from rolecall.games.from_file.sheet import Carried
from rolecall.library import characters, game_files, sharing
from rolecall.library.fighting import fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.library import Library
from rolecall.library.merging import questions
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


def rename(library, old, line):
    """Gives a label another name throughout the game, and this line in place of the one that set it up."""
    new = line.partition(" ")[0]
    text = re.sub(rf"(?m)^{new} = .*", line, text_of(library).replace(old, new), count=1)
    game_files.save(library, library.games.files["lantern"], text)


def rename_all(library):
    rename(library, "Coins", 'Pence = { start = "2d6 * 10", was = "Coins" }')
    rename(library, "Grit", 'Pluck = { start = "d6 + 2", was = "Grit" }')
    rename(library, "Wits", 'Nous = { start = "3d6", was = "Wits" }')


def adjust(library, **amounts):
    layout = library.games["lantern"].layout
    for label, amount in amounts.items():
        field = layout.numbers["character"][label]
        edit_sheet(library, lambda old, f=field, more=amount: f.with_value(old, f.value(old) + more))


@pytest.mark.parametrize("gm_first", [True, False])
def test_edits_on_both_sides_of_a_change_of_label_all_count_once(gm, player, gm_first):
    take(player, character_file(gm))
    before = figures(gm)
    adjust(player, Coins=5, Grit=-2, Wits=1)
    adjust(gm, Coins=7)
    rename_all(gm)
    adjust(gm, Pence=100)
    one, other = (gm, player) if gm_first else (player, gm)
    for sender, taker in ((other, one), (one, other), (other, one)):
        plan = take(taker, character_file(sender))
        assert [each.conflicts + each.notices for each in plan.incoming] == [[]]
    for library in (gm, player):
        now = figures(library)
        assert (now["Pence"], now["Pluck"], now["Nous"]) == (
            before["Coins"] + 112,
            before["Grit"] - 2,
            before["Wits"] + 1,
        )
        assert library.games["lantern"].layout.leftovers(sheet_of(library)) == []
        assert not library.has_questions()


def test_a_question_can_be_answered_after_its_label_has_changed(gm, player):
    take(player, character_file(gm))
    adjust(player, Wits=1)
    adjust(gm, Wits=-1)
    take(gm, character_file(player))
    rename_all(gm)
    (asked,) = questions.about(gm, "hero")
    questions.answer(gm, asked, asked.replies[1])
    assert figures(gm)["Nous"] == figures(player)["Wits"]


def test_a_fight_that_outlasts_a_change_of_label_keeps_its_wounds(gm):
    game, before = gm.games["lantern"], figures(gm)
    entrants = (
        Entrant("Kara", "Party", sheet_of(gm), "hero"),
        Entrant("Rat", "Foes", game.bestiary(Rules(game.shipped))[0][1]),
    )
    setup = set_up(game.combat(Rules(game.shipped)), Scene(), entrants, RandomDice(1))
    row = fights.start(gm, "home", "lantern", "Brawl", setup)

    def play(*actions):
        fight = OpenFight(gm, row)
        for action in actions:
            fight.take(fight.record.plan(action, RandomDice(1)))
        return fight

    play(Begin(), Hurt(1, "1", False))
    rename_all(gm)
    fight = play(Hurt(1, "1", False))
    fight.end(fight.record.plan(Finish(), RandomDice(1)))
    assert (figures(gm)["Pluck"], figures(gm)["Pence"]) == (before["Grit"] - 2, before["Coins"])


def test_gear_that_is_carried_follows_the_label_of_the_figure_that_it_adds_to(gm):
    (jerkin,) = (each for each in gm.games["lantern"].shipped.gear if each.name == "Jerkin")
    edit_sheet(gm, gear=(Carried(entry=jerkin),))
    rename(gm, "Armour", 'Padding = { formula = "Gear Padding", was = "Armour" }')
    assert figures(gm)["Padding"] == 1


def test_a_tick_follows_its_label(gm):
    change(gm, "[lists]", '[ticks]\nLit = ""\n\n[lists]')
    adjust(gm, Lit=1)
    change(gm, 'Lit = ""', 'Alight = { was = "Lit" }')
    assert sheet_of(gm).numbers["Alight"] == 1


def test_a_former_label_cannot_be_in_use_too(gm):
    with pytest.raises(RolecallError, match="Pence was Coins, which is still a label"):
        change(gm, 'Coins = "2d6 * 10"', 'Coins = 0\nPence = { was = "Coins" }')
