from rolecall import folders
from rolecall_gui import theme
from rolecall_gui.app import report_error
from rolecall_gui.games.registry import game_ui
from tests.games import GAMES
from tests.gui.interact import message, settle, write


def test_every_game_has_its_widgets():
    builders = [game_ui(game).builder for game in GAMES.values()]
    modules = [getattr(each, "func", each).__module__.split(".")[2] for each in builders]
    assert modules == [*(game_id.replace("-", "_") for game_id in GAMES.built_in), *["from_file"] * 3]


def test_an_unexpected_error_is_a_sentence_and_the_log_gets_the_rest(app):
    report_error(KeyError, KeyError("the details"), None)
    assert message(app.window).startswith("Something went wrong")
    assert "KeyError: 'the details'" in folders.log_file().read_text()


def test_the_dark_scheme_repaints_an_open_window(app, window, qapp):
    write(window.tray.field, "d6")
    history = window.tray.history.toPlainText()
    theme.apply(qapp, theme.DARK)
    try:
        settle()
        assert window.grab().toImage().pixelColor(20, window.height() - 90).name() == theme.DARK.window
        assert window.tray.history.toPlainText() == history
    finally:
        theme.apply(qapp, theme.LIGHT)
