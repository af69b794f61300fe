"""The preview names an encoding that is not Unicode, and takes another."""

from tests.gui.interact import choose, click, control, dialog


def test_another_encoding_is_picked_in_the_preview(app, window, tmp_path):
    (path := tmp_path / "dog.csv").write_bytes("Name,Roles\n山犬,Geezer (4)\n".encode("cp932"))
    window.transfer.offer_import([path])
    form = dialog(window)
    choose(control(form, "Encoding"), "Not Unicode: read as Japanese")
    click(form, "Import")
    assert app.stored("山犬").sheets["roles"].roles[0].dice == 4
