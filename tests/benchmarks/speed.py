"""How Rolecall scales. Each figure is a ratio against a baseline that is measured in the same run."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_LOGGING_RULES"] = "default.warning=false"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode

from PySide6.QtCore import QSortFilterProxyModel, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from rolecall.dice.sources import RandomDice
from rolecall.fight.actions import Amend, Entrant
from rolecall.fight.record import set_up
from rolecall.games.registry import SHIPPED
from rolecall.games.roles.combat.actions import Attack
from rolecall.games.roles.combat.state import Scene
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.library import campaigns, characters
from rolecall.library.fighting import fights
from rolecall.library.generation import generate
from rolecall.library.library import Library
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.model import Campaign
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.combat.window import FightWindow
from rolecall_gui.main_window.window import MainWindow
from rolecall_gui.roster.model import NAME, RosterModel
from rolecall_gui.transfer.formats import export_bytes
from rolecall_gui.widgets.pictures.images import portrait_from_image
from rolecall_gui.workspace import Workspace

SIZES = (100, 1_000, 10_000)

# Each child leaves as soon as its window has been painted, and prints its peak memory in KiB.
LEAVE = """
import os
from PySide6.QtWidgets import QApplication
def leave(*_):
    for _ in range(2): QApplication.processEvents()
    print([line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")][0], flush=True)
    os._exit(0)
"""
BARE = (
    LEAVE
    + """
import sqlalchemy.orm
from PySide6.QtWidgets import QMainWindow
app = QApplication([]); window = QMainWindow(); window.show(); leave()
"""
)
OURS = (
    "from rolecall_gui.cli import import_core; import_core()"  # as the app does, before LEAVE imports Qt
    + LEAVE
    + """
import sys
QApplication.exec = leave
from rolecall_gui.cli import main
main(["--library", sys.argv[1]])
"""
)


def seconds(work, repeats=1):
    """The median of the time that it takes on the processor, which leaves out waiting for the disk."""
    taken = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        QApplication.processEvents()
        taken.append(time.process_time() - start)
    return statistics.median(taken)


def report(what, ours, baseline, target, unit="ms", faster=False):
    scale = 1000 if unit == "ms" else 1
    ratio = baseline / ours if faster else ours / baseline
    verdict = "met" if (ratio >= target if faster else ratio <= target) else "MISSED"
    figures = f"{ours * scale:9.1f} against {baseline * scale:9.1f} {unit:3}"
    aim = f"{'at least' if faster else 'at most'} {target}: {verdict}" if ", 1,000" not in what else ""
    print(f"{what:44}{figures} {ratio:6.2f}×{' faster' * faster} {aim}", flush=True)


def populate(path, size):
    """One campaign, with the three games in equal parts, and a portrait of their own for every tenth."""
    campaign, dice = Campaign(name="Crowd", games=tuple(SHIPPED.built_in)), RandomDice(1)
    with Library(path) as library, library.write("Fill") as write:
        campaigns.put(write, campaign)
        for place, game in enumerate(map(SHIPPED.get, SHIPPED.built_in)):
            crowd = list(
                generate(
                    SHIPPED, campaign.id, {game.id: Rules(game.shipped)}, "npc", (size + place) // 3, dice
                )
            )
            for number in range(0, len(crowd), 10):
                image = QImage(400, 400, QImage.Format.Format_RGB32)
                image.fill(QColor(number % 256, number // 256 * 16, place * 80))
                crowd[number] = replace(
                    crowd[number], portrait_id=characters.put_portrait(write, portrait_from_image(image))
                )
            characters.put(write, crowd)


def launch(path, size):
    runs = {BARE: [], OURS: []}
    for _ in range(15):
        for script, taken in runs.items():
            start = time.perf_counter()
            peak = subprocess.run(
                [sys.executable, "-c", script, path], capture_output=True, check=True
            ).stdout
            taken.append((time.perf_counter() - start, int(peak) / 1024))
    (bare_time, bare_peak), (our_time, our_peak) = (
        map(min, zip(*each, strict=True)) for each in runs.values()
    )
    report(f"Launch, {size:,}", our_time, bare_time, 1.3)
    report(f"Peak memory, {size:,}", our_peak, bare_peak, 2, "MiB")


def roster(window, size):
    """The proxy starts from rows in the random order of their ids."""
    peer = RosterModel(window.workspace.library)
    peer.load(window.roster.model.everyone)
    peer.rows.sort(key=lambda row: row.id)
    proxy = QSortFilterProxyModel()
    proxy.setSourceModel(peer)
    baseline = seconds(partial(proxy.sort, NAME))
    sorts = iter([(column, order) for order in Qt.SortOrder for column in range(4)])
    report(
        f"Sort, {size:,}",
        seconds(lambda: window.roster.table.sortByColumn(*next(sorts)), 8),
        baseline,
        30,
        faster=True,
    )
    typed = iter(["a", "ar", "arl", "ar", "a", "", "s", "so", "s", ""])
    report(
        f"Search keystroke, {size:,}",
        seconds(lambda: window.roster.search.setText(next(typed)), 10),
        baseline,
        30,
        faster=True,
    )


def search(window, size):
    """The first opening includes loading the search's code. The library is read just after it is painted."""
    dialogs = []

    def start():
        from rolecall_gui.search.dialog import SearchDialog

        if not dialogs:
            dialogs.append(SearchDialog(window, window.workspace, window.menuBar().actions()))
        dialogs[0].start(window.campaigns.current.id)

    report(f"Open Ctrl+K, {size:,} / 0.1 s", seconds(start), 0.1, 1)
    (dialog,) = dialogs
    report(f"Its first hits, {size:,} / 0.1 s", seconds(lambda: dialog.field.setText("e")), 0.1, 1)
    queries = [text[:end] for text in ("arlo", "blaster pi", "settings") for end in range(1, len(text) + 1)]
    taken = [seconds(partial(dialog.field.setText, query)) for query in queries]
    report(f"Ctrl+K keystroke, {size:,} / a frame", statistics.median(taken), 0.016, 1)
    report(f"The slowest, {size:,} / two frames", max(taken), 0.033, 1)
    dialog.reject()


def editing(window):
    """The time to select a character and to commit an edit, each the mean over the three games."""
    selects, edits = [], []
    for game_id in SHIPPED.built_in:
        places = [place for place, row in enumerate(window.roster.model.rows) if game_id in row.games][:16]
        rows, names = iter(places), iter(range(99))
        window.roster.table.selectRow(places[-1])
        selects.append(seconds(lambda rows=rows: window.roster.table.selectRow(next(rows)), 15))
        edits.append(
            seconds(
                lambda names=names: window.sheet.header.player.committed.emit(f"Player {next(names)}"), 15
            )
        )
    return statistics.mean(selects), statistics.mean(edits)


def transfer(library, folder):
    (campaign,) = campaigns.list_all(library)
    times, files = {}, {}
    for form in ("rolecall", "csv"):

        def export(form=form):
            files[form] = export_bytes(library, form, "", exporting.members(library, campaign), [campaign])

        times[f"Export {form}"] = seconds(export)
        with Library(folder / f"{library.path.stem}-{form}.sqlite") as fresh:
            source = partial(read_source, f"all.{form}", files[form])
            times[f"Import {form}"] = seconds(
                lambda f=fresh, s=source: importing.apply_plan(f, importing.plan(f, [s()]))
            )
    return times


def long_fight(window):
    game, workspace = SHIPPED["roles"], window.workspace
    sheet = Sheet((Role(game.shipped.role("Fighter"), 4),))
    entrants = tuple(Entrant(side, side, sheet, count=25) for side in ("Red", "Blue"))
    setup = set_up(
        game.combat(Rules(game.shipped)), Scene(game.shipped.fight_types[:1]), entrants, RandomDice(1)
    )
    row = fights.start(workspace.library, window.campaigns.current.id, game.id, "Melee", setup)
    dialog = FightWindow(window, workspace, row)
    dialog.show()

    def step():
        """An attack, or healing where someone is near defeat, so that the fight goes on."""
        state, combat = dialog.controller.state, dialog.fight.record.combat
        if hurt := [each for each in state.lineup() if each.sheet.roles[0].left == 1]:
            dialog.controller.perform(Amend(hurt[0].id, sheet))
        else:
            actor = combat.current(state)
            dialog.controller.perform(Attack(actor.id, "Fighter", combat.foes(state, actor)[0].id, "Fighter"))

    costs = {}
    for mark in (20, 2_000):
        while dialog.fight.record.position < mark:
            step()
            QApplication.processEvents()
        costs[mark] = seconds(step, 15), seconds(dialog.controller.undo, 15)
    for place, what in enumerate(("A step", "An undo")):
        report(f"{what} in a fight of 50, step 2,000 / 20", costs[2_000][place], costs[20][place], 2)
    dialog.close()


def main(folder):
    os.environ["ROLECALL_HOME"] = str(folder)
    app = QApplication([])
    theme.apply(app, theme.LIGHT)
    edits, transfers = {}, {}
    for size in SIZES:
        path = folder / f"{size}.sqlite"
        populate(path, size)
        if size > 100:
            launch(path, size)
        with Library(path) as library:
            window = MainWindow(Workspace(library))
            window.show()
            edits[size] = editing(window)
            if size == 100:
                long_fight(window)
            else:
                roster(window, size)
                search(window, size)
                for what, ours, baseline in zip(
                    ("Select", "Commit an edit"), edits[size], edits[100], strict=True
                ):
                    report(f"{what}, {size:,} / 100", ours, baseline, 1.5)
                    report(f"{what}, {size:,} / a frame", ours, 0.016, 1)
                transfers[size] = transfer(library, folder)
            window.close()
    for what, taken in transfers[10_000].items():
        report(f"{what}, 10,000 / 1,000", taken, transfers[1_000][what], 12)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
