"""The versions that an export keeps."""

from rolecall.exchange.rolecall_file import write_bundle
from rolecall.library import characters
from rolecall.library.storage import ancestors
from rolecall.library.transfer import exporting, outgoing
from tests.core.library.swapping import character_file, edit, stored, take


def test_an_edit_made_while_a_file_was_being_saved_outlasts_its_return(player, gm):
    edit(player, player="Sam")
    gathered = characters.get(player, "hero")
    edit(player, name="Kara Voss")
    take(gm, write_bundle(exporting.bundle_characters(player, [gathered])))
    edit(gm, tags=("crew",))
    assert take(player, character_file(gm)).conflicts == []
    assert (stored(player).name, stored(player).player, stored(player).tags) == (
        "Kara Voss",
        "Sam",
        ("crew",),
    )


def test_an_export_leaves_the_versions_that_an_import_took_in_meanwhile(player, gm, monkeypatch):
    def descent():
        with player.read() as connection:
            return ancestors.descents(connection, ["character/hero"])

    def keep_after_an_import(*arguments):
        take(player, sent)
        imported.append(descent())
        keep_versions(*arguments)

    edit(gm, tags=("crew",))
    edit(player, player="Sam")
    sent, imported, keep_versions = character_file(gm), [], outgoing._keep_versions
    monkeypatch.setattr(outgoing, "_keep_versions", keep_after_an_import)
    character_file(player)
    assert [descent()] == imported
