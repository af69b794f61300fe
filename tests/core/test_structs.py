import os

from mypy import api

MISSPELT = """
from rolecall.games.west_sector.combat.actions import AnyAction
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace
from rolecall_gui.games.sheet.host import SheetHost

def slips(context: Context, host: SheetHost[Sheet], action: AnyAction) -> None:
    context.set_status(1, replace(context[1].status, spoot=1))
    host.edit("Level", lambda sheet: replace(sheet, levle=2))
    print(action.whoo)
"""


def test_mypy_catches_a_misspelt_field(monkeypatch, request):
    monkeypatch.chdir(request.config.rootpath)
    monkeypatch.setenv("MYPYPATH", os.pathsep.join(["core", "gui", "resources"]))
    options = ["--config-file=", "--strict", "--ignore-missing-imports"]
    report = api.run(["-c", MISSPELT, *options, "--no-native-parser"])[0]  # which Wine 8 can't load
    assert [word for word in ("spoot", "levle", "whoo") if f'"{word}"' not in report] == []
