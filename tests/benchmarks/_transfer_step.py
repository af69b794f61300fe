"""Runs one step for `transfer.py` and prints its processor time, on today's source or format 1's."""

import importlib.util
import os
import sys
import time
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from rolecall.games.registry import GAMES
from rolecall.library import campaigns

if importlib.util.find_spec("rolecall.library.store"):  # the names that format 1's release had
    from rolecall.library.sources import read_source
    from rolecall.library.store import Library

    from rolecall.library import exporting, importing
    from rolecall_gui.transfer.formats import rendered as export_bytes

    list_campaigns, apply_plan = campaigns.every, importing.carry_out
else:
    from rolecall.library.library import Library
    from rolecall.library.transfer import exporting, importing
    from rolecall.library.transfer.sources import read_source
    from rolecall_gui.transfer.formats import export_bytes

    list_campaigns, apply_plan = campaigns.list_all, importing.apply_plan


def export(library, file):
    (campaign,) = list_campaigns(library)
    file.write_bytes(export_bytes(library, "rolecall", "", exporting.members(library, campaign), [campaign]))


def import_file(library, file):
    apply_plan(library, importing.plan(library, [read_source(file.name, file.read_bytes())]))


def main(step, path, file=""):
    list(GAMES.values())  # format 1's release imports its games at the start, so neither is timed doing that
    start = time.process_time()
    with Library(Path(path)) as library:
        if step != "upgrade":
            start = time.process_time()
            {"export": export, "import": import_file}[step](library, Path(file))
        print(time.process_time() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
