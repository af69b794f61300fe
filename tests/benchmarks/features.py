"""How each feature scales, from an input of the usual size to one of ten times that.

Times are processor time, with repainting, and a command's is that of its whole process. Each scenario is
first played once unrecorded, so that neither size pays for imports. Name scenarios to run only those.
"""

import gc
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from speed import report, seconds  # isort: skip (it sets up Qt's platform)

sys.path.append(str(Path(__file__).parents[1] / "gui"))  # for interact

from _campaigns import GAME, HOME, SECRET, Maker, own_copy, take
from interact import CTRL, LEFT, Key, activate, control, dialog, menu, message, pick, settle, tab, texts
from pypdf import PdfReader
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from rolecall.journal import marks
from rolecall.library import characters, journal
from rolecall.library.library import Library
from rolecall.library.merging import questions
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.combat.forecast_dialog import ForecastDialog
from rolecall_gui.combat.player_screen.player_window import PlayerWindow
from rolecall_gui.main_window.window import MainWindow
from rolecall_gui.workspace import Workspace

TARGET = 12


class Run:
    """One scenario at one scale, with a library of its own. `times` has its figures by name."""

    def __init__(self, folder, scale, seed):
        os.environ["ROLECALL_HOME"] = str(folder)
        self.folder, self.scale, self.make = folder, scale, Maker(scale, seed)
        self.library, self.window, self.times = Library(folder / "library.sqlite"), None, {}

    def open(self):
        self.window = MainWindow(Workspace(self.library))
        self.window.workspace.dice.source = self.make.dice
        self.window.resize(1366, 768)
        self.window.show()
        activate(self.window)
        self.window.sheets.fill(False)
        settle()
        return self.window

    def close(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            settle()
        self.library.close()

    def time(self, what, work, state, repeats=1):
        """Times `work`, which must leave `state()` true, and other than it was before."""
        taken = []
        for _ in range(repeats):
            settle()
            before = state()
            taken.append(seconds(lambda: (work(), settle())))
            assert (after := state()), f"{what} was not done. {message(self.window)}"
            assert after != before, f"{what} changed nothing. {message(self.window)}"
        self.times[what] = statistics.median(taken)

    def command(self, what, *arguments, library=None):
        """Times a new process, and returns what it printed."""
        line = [sys.executable, "-m", "rolecall_gui", "--library", library or self.library.path, *arguments]
        before = os.times()
        done = subprocess.run(line, capture_output=True, encoding="utf-8")
        self.times[what] = sum(os.times()[2:4]) - sum(before[2:4])
        assert done.returncode == 0, (what, done.stdout[-500:], done.stderr[-500:])
        return done.stdout

    def file(self, name, data):
        (path := self.folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def shown(self, kind):
        """Returns the open dialog whose class has this name, if there is one."""
        opened = (each for each in QApplication.topLevelWidgets() if each.isVisible())
        return next((each for each in opened if type(each).__name__ == kind), None)

    def opening(self, what, work, kind):
        self.time(what, work, partial(self.shown, kind))
        activate(opened := self.shown(kind))
        return opened


def clicking(parent, name):
    """Finds the button now, so that looking for it is not timed."""
    return partial(QTest.mouseClick, control(parent, name, QAbstractButton), LEFT)


def pressing(widget, key, *modifier):
    activate(widget)
    return partial(QTest.keyClick, widget, key, *modifier)


def entering(field, text):
    activate(field)
    return lambda: (field.setFocus(), field.selectAll(), QTest.keyClicks(field, f"{text}\r"))


def until(is_ready):
    for _ in range(60_000):
        if is_ready():
            return
        QTest.qWait(1)
    raise TimeoutError


def swapped(run, what, people, diverge, state):
    """Imports another library's copy, after `diverge` has changed each. `state` reads a library."""
    characters.add(run.library, HOME, people)
    with Library(run.folder / "theirs.sqlite") as theirs:
        take(theirs, own_copy(run.library))
        for each in (run.library, theirs):
            diverge(each)
        path = run.file("sent.rolecall", own_copy(theirs))
    run.library.close()
    copy = shutil.copyfile(run.library.path, run.folder / "copy.sqlite")
    run.library = Library(run.library.path)
    run.command(f"import, {what}", "import", path, library=copy)
    offer = partial(run.open().transfer.offer_import, [path])
    form = run.opening(f"Preview a swap, {what}", offer, "ImportDialog")
    run.time(f"Import it, {what}", clicking(form, "Import"), partial(state, run.library))
    with Library(copy) as other:
        assert state(other) == state(run.library)


def gains(run):
    """Five characters, with 200 gains and losses on each side."""
    party, sums = [run.make.person() for _ in range(5)], []

    def pay(library):
        sums.append(run.make.pay_on_sheets(library, party, 40 * run.scale, is_odd=bool(sums)))

    def money(library):
        return sum(each.counters[0].value for each in characters.get_many(library, [e.id for e in party]))

    swapped(run, "gains", party, pay, money)
    assert money(run.library) == 500_000 + sum(sums)
    run.time(
        "Pay once more",
        partial(run.make.pay_on_sheets, run.library, party[:1], 1),
        partial(money, run.library),
        3,
    )


def conflicts(run):
    """Ten characters whom both sides have renamed."""
    people = [run.make.person() for _ in range(10 * run.scale)]

    def rename(library):
        characters.edit(
            library, [e.id for e in people], "Name", lambda old: replace(old, name=run.make.name())
        )

    def asked(library=None):
        return len(questions.in_campaign(library or run.library, HOME))

    swapped(run, "questions", people, rename, asked)
    assert asked() == len(people)
    run.window.sheets.fill(False)
    form = run.opening("Open the questions", clicking(run.window, "Open questions"), "QuestionsDialog")
    answer = next(each for each in form.findChildren(QAbstractButton) if each.text() == "Answer")
    run.time("Answer one", partial(QTest.mouseClick, answer, LEFT), asked)


def campaign(run):
    """90 pages with 540 secrets, 60 NPCs, and 500 lines in the ledger."""
    party = run.make.campaign(run.library)
    run.make.pay_on_sheets(run.library, party, 20 * run.scale)
    out = run.folder / "players.rolecall"
    run.command("export --for players", "export", "--format=rolecall", "--for=players", f"--out={out}")
    with Library(run.folder / "player.sqlite") as player:
        take(player, out.read_bytes())
        pages = journal.list_all(player, HOME.id)
    assert (len(pages), SECRET in str(pages)) == (70 * run.scale, False)
    window = run.open()
    run.time("Open the ledger", partial(tab, window.tabs, "Party"), window.party.isVisible)
    ledger = window.party.page.ledger
    assert len(ledger.list.entries) == 500 * run.scale
    pay = partial(run.make.pay_on_sheets, run.library, party[:1], 1)
    run.time("Add a line to it", pay, lambda: len(ledger.list.entries), 3)
    run.time("A key in its search", pressing(ledger.search, "7"), lambda: len(ledger.list.entries))
    run.time("Open the Journal tab", partial(tab, window.tabs, "Journal"), window.journal.isVisible)
    run.time("Ctrl+L", pressing(window, Key.Key_L, CTRL), lambda: window.players.page)
    seen = window.players.page
    assert (len(seen.pages.entries), SECRET in seen.reader.toPlainText()) == (70 * run.scale, False)
    run.time("The next page there", pressing(seen.pages, Key.Key_Down), seen.title.text, 3)
    run.time("A player character there", partial(pick, seen.roster, party[1].name), seen.title.text)
    clicking(window, "Back to my own view")()
    clicking(window, "Export as Markdown…")()
    (vault := run.folder / "vault").mkdir()
    QFileDialog.getExistingDirectory = lambda *_: str(vault)
    export = clicking(dialog(window), "Choose a place…")
    run.time("The Markdown folder", export, lambda: len(list(vault.rglob("*.md"))) >= 70 * run.scale)
    pane = window.journal.page
    run.time("Show an entry to the players", clicking(pane, "Show to the players"), partial(handout, window))
    window.open_character(party[0].id)
    tab(window.tabs, "Roster")
    run.time("An edit while it is shown", pay, lambda: window.sheet.character.counters[0].value, 3)


def handout(window):
    return (screen := window.findChild(PlayerWindow)) and screen.shown.reader.toPlainText()


def sheet(run):
    """30 items, 4 weapons, 8 abilities and 3 conditions, at level 5."""
    plain = replace(run.make.person(), name="Aa")
    _, *laden = characters.add(run.library, HOME, [plain, *(run.make.laden() for _ in range(4))])
    window = run.open()
    pane, rolls, down = window.sheet, window.workspace.rolls, pressing(window.roster.table, Key.Key_Down)
    pick(window.roster.table, plain.name)

    def stored():
        return characters.get(run.library, pane.character.id).sheets[GAME.id]

    run.time("Select the first such sheet", down, lambda: pane.character.id)
    run.time("Select another", down, lambda: pane.character.id, 3)
    assert len(stored().gear) == 30 * run.scale
    attack = clicking(pane, f"Attack: {stored().weapons[0].name}")
    run.time("Roll an attack", attack, lambda: list(rolls.recent), 3)
    run.time("Use an ability", clicking(pane, f"Use: {stored().abilities[0].name}"), stored)
    run.time("Take damage", entering(pane.playing.health.amount, "1"), lambda: stored().hp, 3)
    run.time("Turn to Edit", clicking(pane, "Edit"), lambda: not pane.playing)
    gear = control(pane, "Gear")
    index = gear.model().index(0, 0)
    run.time("Rename an item", lambda: gear.model().setData(index, run.make.name()), stored, 3)
    form = run.opening("Level by level", clicking(pane, "Level by level…"), "Dialog")
    run.time("Take a level back", clicking(form, f"Take back level {stored().level}"), stored)
    wizard = run.opening("Open Change the build", clicking(pane, "Change the build…"), "RebuildWizard")
    pick(wizard.steps, "Class")
    classes = control(wizard, "Class")
    other = next(each for each in texts(classes) if each != stored().character_class.name)
    run.time("Pick another class", partial(pick, classes, other), wizard.preview.toPlainText)
    run.time("Change the build", clicking(wizard, "Change"), lambda: stored().character_class.name == other)
    preview = run.opening("Print preview", pressing(window, Key.Key_P, CTRL), "PrintPreview")
    assert preview.view.pages
    out = run.folder / "sheet.pdf"
    run.command("export --format pdf", "export", "--format=pdf", f"--name={laden[0].id}", f"--out={out}")
    printed = " ".join(page.extract_text() for page in PdfReader(out).pages)
    assert laden[0].sheets[GAME.id].gear[-1].name.split()[0] in printed


def fight(run):
    """Five characters with 6 abilities each, against 8 foes with 2. The abilities and the foes both grow."""
    row, party, _ = run.make.fight(run.library, 5, 8 * run.scale, 6 * run.scale)
    window = run.opening("Open a fight", partial(run.open().fights.open_fight, row), "FightWindow")
    controller, panel = window.controller, window.panel

    def position():
        return window.fight.record.position

    def play_to(is_wanted):
        while not ((actor := controller.combat.current(controller.state)) and is_wanted(actor.name)):
            (window.turn_bar.skip if actor else window.turn_bar.go_on).click()

    def estimate():
        QTest.keyClick(window, Key.Key_F, CTRL)
        view = window.findChild(ForecastDialog).view
        until(lambda: view.result)

    run.time("Begin it", clicking(window, "Begin the fight"), position)
    activate(window)
    run.time("A forecast's first estimate", estimate, partial(run.shown, "ForecastDialog"))
    run.shown("ForecastDialog").close()
    play_to(lambda name: name in party)
    run.time("Pick an ability", pressing(panel, Key.Key_1, CTRL), lambda: panel.choice.key)
    run.time("Pick another target", pressing(panel.targets, Key.Key_Down), lambda: panel.targets.values, 3)
    run.time("Take the turn", partial(QTest.mouseClick, panel.go, LEFT), position)
    play_to(lambda name: name not in party)
    run.time("Play the foes' turn", clicking(window, "Play the foes' turn"), position)


def posts(run):
    """Five posts of three rolls in a fight against 6 foes, and a file of 100 such posts."""
    row, party, foes = run.make.fight(run.library, 5 * run.scale, 6 * run.scale, 2)
    path = run.file("thread.txt", run.make.thread(party * 20, foes))
    assert len(json.loads(run.command("rolls FILE", "rolls", path, "--json"))) == 300 * run.scale
    run.open().fights.open_fight(row)
    inbox = run.opening("Open the posts", pressing(dialog(run.window), Key.Key_M, CTRL), "InboxDialog")
    QApplication.clipboard().setText(run.make.thread(party, foes))
    paste = clicking(inbox, "Paste the thread")
    run.time("Paste a thread", paste, lambda: inbox.summary.text().startswith(f"{len(party)} posts in"))
    run.time("The next post", pressing(inbox.list, Key.Key_Down), inbox.text.toPlainText)

    def resolve():
        inbox.resolve.click()
        while run.shown("InboxDialog"):
            assert inbox.question.isVisible(), message(inbox)
            inbox.focusWidget().click()  # the first answer

    run.time("Resolve the round", resolve, lambda: not run.shown("InboxDialog"))
    assert party[0] in dialog(run.window).text.toPlainText()


def stat_blocks(run):
    """30 typed foes, a third of them with doubts."""
    characters.add(run.library, HOME, [run.make.person()])
    count = 30 * run.scale
    path = run.file("foes.txt", run.make.stat_blocks(count))
    read = json.loads(run.command("import --dry-run", "import", path, "--dry-run", "--json"))["characters"]
    assert (len(read), sum(bool(each["doubts"]) for each in read) >= count // 3) == (count, True)
    QApplication.clipboard().setText(run.make.stat_blocks(count))
    form = run.opening(
        "Paste stat blocks", pressing(run.open().roster.table, Key.Key_V, CTRL), "ImportDialog"
    )
    assert len(form.table.records) == count
    run.time("The next of them", pressing(form.table, Key.Key_Down), form.preview.toPlainText, 3)

    def mend():
        QTest.keyClick(form.text, "x")
        form._read_timer.timeout.emit()

    run.time("Read again after a key", mend, lambda: list(form.table.records), 2)
    run.time("Import them", clicking(form, "Import"), lambda: len(run.window.roster.model.everyone) > count)


def long_page(run):
    """A page of 30 paragraphs, 4 tables, 4 clocks and 2 pictures, and a file of 20 tables."""
    path = run.file("tables.md", "\n\n".join(run.make.table()[1] for _ in range(20 * run.scale)))
    assert len(json.loads(run.command("tables FILE", "tables", path, "--json"))) == 20 * run.scale
    party = characters.add(run.library, HOME, [run.make.person() for _ in range(5)])
    _, table = run.make.long_page(run.library, party)
    window = run.open()
    form = run.opening("Roll a table by name", entering(window.tray.field, table), "TableDialog")
    form.close()
    page, _ = run.make.long_page(run.library, party)  # another, whose tables have not been read yet
    tab(window.tabs, "Journal")
    pane = window.journal.page
    view, follow = pane.view, pane.view.reader.anchorClicked.emit

    def stored():
        return next(each.text for each in journal.list_all(run.library, HOME.id) if each.id == page.id)

    run.time("Open a long page", partial(pick, pane.list, page.name), lambda: view.page.id == page.id)
    form = run.opening("Roll a table from its link", partial(follow, QUrl("table:0")), "TableDialog")
    assert form.verdict.text()
    form.close()
    line, _ = next(iter(marks.clocks(page.text)))
    run.time("Tick a clock", partial(follow, QUrl(f"clock:{line}")), stored, 3)
    run.time("Turn to writing", clicking(view, "Write"), lambda: view.writing)
    key = pressing(view.editor, "x")
    run.time("A key in it", key, view.editor.toPlainText, 5)
    view.editor.commit()
    run.time("A key and its save", lambda: (key(), view.editor.commit()), stored, 3)
    run.time("Turn to reading", clicking(view, "Read"), lambda: not view.writing)
    run.time("Offer its handouts", clicking(pane, "Show to the players"), QApplication.activePopupWidget)
    (parts := QApplication.activePopupWidget()).close()
    run.time("Show the whole page", parts.actions()[0].trigger, partial(handout, window))
    assert SECRET not in handout(window)


def rules(run):
    """A pack of 100 entries over the game's own, in a campaign of 90 pages and 60 NPCs."""
    run.make.campaign(run.library)
    name = run.make.house_pack(run.library)
    box = run.opening("Open Ctrl+K", pressing(run.open(), Key.Key_K, CTRL), "SearchDialog")
    run.time("Its first hits", pressing(box.field, name[0]), lambda: texts(box.hits))
    run.time("Find a rule", partial(box.field.setText, name), lambda: name in texts(box.hits)[:1])
    assert box.rule.text()
    box.reject()
    activate(run.window)
    run.opening("Open it again", pressing(run.window, Key.Key_K, CTRL), "SearchDialog")


def game_file(run):
    """Cairn with 60 more items, 30 more foes and 3 examples, and 50 characters."""
    path, count = run.file("barrow.toml", run.make.game_file()), 50 * run.scale
    assert "is sound" in run.command("games --check", "games", "--check", path)
    other = run.folder / "other.sqlite"
    run.command("import a game file", "import", path, library=other)
    run.command("generate", "generate", "--game=barrow", f"--count={count}", "--seed=1", library=other)
    assert len(json.loads(run.command("list --json", "list", "--json", library=other))) == count
    form = run.opening(
        "Preview a game file", partial(run.open().transfer.offer_import, [path]), "ImportDialog"
    )
    run.time("Import the game", clicking(form, "Import"), lambda: "barrow" in run.library.games)
    editor = run.opening(
        "Open its editor", partial(menu, run.window, "File", "Games", "Edit Barrow"), "GameEditor"
    )

    def is_checked():
        return "come out right" in texts(editor.source.problems)[0]

    def retype():
        editor.text.insertPlainText(f"# {run.make.word()}\n")
        editor._typing.timeout.emit()

    until(is_checked)
    run.time("A key in the editor", pressing(editor.text, Key.Key_Return), editor.draft, 3)
    run.time("Its re-check", retype, lambda: editor._read_text, 2)
    until(is_checked)


SCENARIOS = gains, conflicts, campaign, sheet, fight, posts, stat_blocks, long_page, rules, game_file


def play(scenario, scale, seed):
    with tempfile.TemporaryDirectory() as folder:
        run = Run(Path(folder), scale, seed)
        gc.collect()
        gc.freeze()  # as the app does once its code is loaded
        try:
            scenario(run)
        finally:
            run.close()
            gc.unfreeze()
    return run.times


def main(names):
    theme.apply(QApplication([]), theme.LIGHT)
    faults = []
    sys.excepthook = lambda *fault: (faults.append(fault), sys.__excepthook__(*fault))  # Qt would carry on
    print("Ten times the usual size, against the usual size, which each heading gives.")
    for scenario in (each for each in SCENARIOS if each.__name__ in names or not names):
        print(f"\n{scenario.__name__}: {scenario.__doc__}", flush=True)
        play(scenario, 1, "warm up")
        usual, large = (play(scenario, scale, "measure") for scale in (1, 10))
        assert not faults
        for what, taken in usual.items():
            report(what, large[what], taken, TARGET)
    QApplication.clipboard().clear()


if __name__ == "__main__":
    main(sys.argv[1:])
