"""An export that has to leave something out writes the rest, says so, and fails."""

import pytest

from rolecall import api
from rolecall.fight.actions import Entrant
from rolecall.library import characters, house_rules, journal
from rolecall.library.fighting import encounters
from rolecall.model import Portrait
from rolecall.packs.layers import Pack
from rolecall_gui.cli import main
from tests.core.games.roles.helpers import scene, sheet
from tests.core.library.helpers import HOME, damage, stock
from tests.games import GAMES

BO = "UPDATE characters SET data = '[]' WHERE id = 'Bo'"
AWAY = "UPDATE campaigns SET data = '{' WHERE id = 'away'"
PACK = "UPDATE packs SET data = '{'"
FIGHT = "UPDATE fight_steps SET data = '7'"
PAGE = "UPDATE pages SET data = '{'"
PORTRAIT = "UPDATE portraits SET image = x'00'"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.rolecall"


@pytest.fixture
def export(library, out, capsys):
    """Damages the library and exports it. Gives the exit status and the last line of standard error."""
    stock(library)
    characters.set_portrait(library, "Ann", Portrait(b"image", b"thumbnail"))
    ours = Pack(name="Ours", game="roles", content=GAMES["roles"].content_type())
    house_rules.add_pack(library, ours, HOME.id)
    journal.start_entry(library, HOME.id)

    def run(change, *flags, form="rolecall"):
        damage(library.path, change)
        status = main(["--library", str(library.path), "export", "--format", form, "--out", str(out), *flags])
        return status, "".join(capsys.readouterr().err.splitlines()[-1:])

    return run


@pytest.mark.parametrize(
    ("change", "missing"),
    [
        (BO, "the character “Bo”"),
        (AWAY, "the campaign “Away”"),
        (PACK, "the pack “Ours”"),
        (FIGHT, "the fight “Brawl”"),
        (PAGE, "the page “Evening 1”"),
        (PORTRAIT, "the portrait of “Ann”"),
        ("DELETE FROM portraits", "the portrait of “Ann”"),
    ],
)
def test_what_is_left_out_is_named_and_the_rest_imports(export, out, tmp_path, change, missing):
    status, words = export(change)
    assert status == 1
    assert f"{out} is incomplete. Left out, as unreadable: {missing}" in words
    assert "Ann" in api.import_file(out, library=tmp_path / "other.sqlite")


@pytest.mark.parametrize(
    ("change", "flags", "form"),
    [
        (AWAY, ["--campaign", "Home"], "rolecall"),
        (AWAY, ["--name", "Ann"], "rolecall"),
        (BO, ["--name", "Ann"], "rolecall"),
        (BO, ["--campaign", "Away"], "rolecall"),
        ("UPDATE characters SET data = '[]', trashed_at = '2020' WHERE id = 'Bo'", [], "rolecall"),
        (PORTRAIT, ["--name", "Bo"], "rolecall"),
        *((each, [], "text") for each in (PACK, FIGHT, PAGE, PORTRAIT)),
    ],
)
def test_damage_outside_what_was_asked_for_is_no_failure(export, out, change, flags, form):
    assert export(change, *flags, form=form)[0] == 0
    assert out.exists()


@pytest.mark.parametrize(("change", "form"), [(BO, "csv"), (AWAY, "text"), (PORTRAIT, "pdf")])
def test_other_formats_fail_too(themed, export, out, change, form):
    status, words = export(change, form=form)
    assert (status, "is incomplete" in words, out.exists()) == (1, True, True)


@pytest.mark.parametrize("change", [BO, "UPDATE campaigns SET data = '{'"])
def test_with_nothing_readable_an_earlier_export_is_left_alone(export, out, change):
    out.write_bytes(b"last night's")
    status, words = export(change, "--name", "Bo")
    assert (status, out.read_bytes()) == (1, b"last night's")
    assert "Nothing was written. Left out, as unreadable: the character “Bo”" in words


def test_a_damaged_portrait_that_only_an_encounter_shows_is_named(export, library):
    orc = Entrant("Orc", "Foes", sheet(), None, characters.get(library, "Ann").portrait_id)
    encounters.save(library, HOME.id, encounters.prepare("Ambush", "roles", scene(), (orc,)))
    characters.set_portrait(library, "Ann", None)
    status, words = export(PORTRAIT)
    assert (status, "a portrait in the encounter “Ambush”" in words) == (1, True)
