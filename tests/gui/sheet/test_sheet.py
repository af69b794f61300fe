import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QColor, QImage, QImageIOHandler, QImageWriter
from PySide6.QtWidgets import QApplication

from rolecall.library import characters
from rolecall.model import Counter
from rolecall_gui.widgets.pictures import images
from tests.gui.interact import (
    CTRL,
    Key,
    click,
    click_cell,
    counters,
    drop,
    edit_cell,
    editor,
    menu,
    message,
    pick,
    press,
    write,
)


def picture(width=400, height=200):
    """Red on the left, and blue on the right."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    for x in range(width // 2):
        for y in range(height):
            image.setPixel(x, y, 0xFFFF0000)
    return image


def drop_file(window, path):
    data, target = QMimeData(), window.sheet.header.portrait
    data.setUrls([QUrl.fromLocalFile(str(path))])
    drop(target, data, target.rect().center())


def stored_portrait(app):
    return QImage.fromData(characters.portrait(app.library, app.stored("Odalys Quill").portrait_id))


def test_text_still_being_typed_goes_to_its_own_character(app, window):
    write(window.sheet.notes, "Owes <b>everyone", enter=False)
    write(window.roster.search, "mumbo")
    window.roster.search.clear()
    write(window.sheet.header.name, "Mumbo Jr", enter=False)
    app.restart()
    assert app.stored("Odalys Quill").notes == "Owes <b>everyone"
    assert app.stored("Mumbo Jr").notes.startswith("Ship's doctor")


def test_a_cell_still_being_edited_goes_to_its_own_character(app, window):
    table = editor(window).roles
    click_cell(table, 0, "Lost")
    write(window.focusWidget(), "2", enter=False)
    pick(window.roster.table, "Brother Hesk")
    assert app.stored("Odalys Quill").sheets["roles"].roles[0].lost == 2
    assert app.stored("Brother Hesk").sheets["roles"].roles[0].lost == 0


def test_a_run_of_typing_is_one_undo(app, window):
    before, notes = app.stored("Odalys Quill").notes, window.sheet.notes
    for text in ("One", "One two"):
        write(notes, text, enter=False)
        notes.commit()
    menu(window, "Edit", "Undo: Edit the notes of Odalys Quill")
    assert notes.toPlainText() == app.stored("Odalys Quill").notes == before


def test_an_empty_name_is_refused_and_the_old_one_comes_back(window):
    write(window.sheet.header.name, " ")
    assert (message(window), window.sheet.header.name.text()) == ("A character needs a name.", "Odalys Quill")


def test_counters_are_added_edited_and_removed(app, window, qtmodeltester):
    table = counters(window)
    qtmodeltester.check(table.model())
    click(window, "Add a counter")
    write(window.focusWidget(), "Spells")
    edit_cell(table, 2, "Out of", "3")
    edit_cell(table, 2, "Now", "2")
    click_cell(table, 0, "")
    kept, added = app.stored("Odalys Quill").counters
    assert (kept, added) == (Counter("Favours owed", 3), Counter("Spells", 2, 3, id=added.id))


def test_a_dropped_photo_is_turned_upright(app, window, tmp_path):
    writer = QImageWriter(str(tmp_path / "sideways.jpg"))
    writer.setTransformation(QImageIOHandler.Transformation.TransformationRotate90)
    writer.write(picture())
    del writer
    drop_file(window, tmp_path / "sideways.jpg")
    image = stored_portrait(app)
    assert image.size().toTuple() == (200, 400)
    assert image.pixelColor(100, 20).red() > 200


def test_a_pasted_picture_is_scaled_down_in_proportion(app, window):
    QApplication.clipboard().setImage(picture(40, 20).scaled(4000, 2000))
    window.sheet.header.portrait.setFocus()
    press(window.sheet.header.portrait, Key.Key_V, CTRL)
    QApplication.clipboard().clear()
    assert stored_portrait(app).size().toTuple() == (1024, 512)


def test_a_tile_crops_and_never_stretches(themed):
    striped = picture(40, 20)
    for y in range(20):
        striped.setPixel(2, y, 0xFF00FF00)
    tile = images.tile(images.portrait_from_image(striped).image, "", 20, 1).toImage()
    assert all(tile.pixelColor(x, 10).green() < 100 for x in range(20))


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("cut.jpg", lambda data: data[: len(data) * 2 // 3], "damaged or cut short"),
        ("words.png", lambda data: b"not a picture", "not a picture"),
        ("huge.jpg", lambda data: data + bytes(images.MAX_BYTES), "50 MB"),
        ("wide.pbm", lambda data: b"P4 9000 9000 ", "64 megapixels"),
    ],
)
def test_a_bad_picture_is_refused_and_the_old_one_stays(app, window, tmp_path, name, spoil, cause):
    before = app.stored("Odalys Quill").portrait_id
    (tmp_path / name).write_bytes(spoil(images.portrait_from_image(picture()).image))
    drop_file(window, tmp_path / name)
    assert name in message(window)
    assert cause in message(window)
    assert app.stored("Odalys Quill").portrait_id == before
