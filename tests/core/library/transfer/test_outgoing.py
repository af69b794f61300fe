"""The versions that an export keeps."""

from rolecall.exchange.rolecall_file import write_bundle
from rolecall.library import characters
from rolecall.library.transfer import exporting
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
