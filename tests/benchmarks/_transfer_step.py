"""Runs one step for `transfer.py` and prints its processor time, on today's source or a release's."""

import os
import sys
import time
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from rolecall.games import registry
from rolecall.library import campaigns, characters, roster
from rolecall.library.library import Library
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.structs import replace
from rolecall_gui.transfer.formats import export_bytes


def export(library, file):
    (campaign,) = campaigns.list_all(library)
    file.write_bytes(export_bytes(library, "rolecall", "", exporting.members(library, campaign), [campaign]))


def import_file(library, file):
    importing.apply_plan(library, importing.plan(library, [read_source(file.name, file.read_bytes())]))


def everyone(library):
    return [row.id for row in roster.rows(library, campaigns.list_all(library)[0].id)]


def tag(library, _):
    characters.edit(library, everyone(library), "Tag", lambda old: replace(old, tags=(*old.tags, "new")))


def edit(library, _):
    characters.edit(library, everyone(library)[::10], "Edit", lambda old: replace(old, player="Sam"))


def main(step, path, file=""):
    list(
        (getattr(registry, "SHIPPED", None) or registry.GAMES).values()
    )  # so that neither side is timed importing them
    start = time.process_time()
    with Library(Path(path)) as library:
        if step != "upgrade":
            start = time.process_time()
            {"export": export, "import": import_file, "tag": tag, "edit": edit}[step](library, Path(file))
        print(time.process_time() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
