"""The import command."""

from argparse import Namespace
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from rolecall.errors import RolecallError
from rolecall.library import campaigns
from rolecall.library.merging.questions import prompt_for
from rolecall.library.merging.records import kind_of
from rolecall.library.transfer import importing
from rolecall.library.transfer.incoming import Incoming
from rolecall.library.transfer.sources import file_bytes, preview_source, read_in_turn, read_source
from rolecall.text import counted
from rolecall_gui.cli import dry_run
from rolecall_gui.cli.check import open_library


def run(path: Path, arguments: Namespace) -> None:
    """Imports the files into the library, and prints what happened to each character."""
    if arguments.json and not arguments.dry_run:
        raise RolecallError("--json goes with --dry-run.")
    inputs = [(str(each), file_bytes(each)) for each in arguments.files]
    if arguments.dry_run:
        _preview(path, inputs, arguments)
        return
    # Where there is no library yet, bad input must not leave an empty one behind.
    sources = [] if path.exists() else read_in_turn(inputs, arguments.game, None, None)
    with open_library(path, writes=True) as library:
        into = campaigns.named_or_new(library, arguments.campaign)
        sources = sources or read_in_turn(inputs, arguments.game, library, into)
        plan, _ = importing.import_sources(library, sources, into, arguments.replace)
    for remark in plan.remarks:
        print(remark)
    for setting in plan.settings:
        if setting.status not in ("new", "same"):
            _report(setting, f"the {kind_of(setting.mine).name} ")
    for incoming in plan.incoming:
        _report(incoming)
        for line in dry_run.doubt_lines(plan.readings.get(incoming.mine.id, (0, None))[1]):
            print(f"  {line}")
    done = Counter(map(_outcome, plan.incoming))
    added, updated = done["Added"], done["Updated"] + done["Replaced"]
    kept = sum(not each.deleted for each in plan.incoming) - added - updated
    if plan.incoming or not plan.games.found:
        print(f"Added {counted(added, 'character')}, updated {updated} and kept {kept}.")
    if asked := sum(map(_questions_opened, (*plan.settings, *plan.incoming))):
        print(f"Left {counted(asked, 'open question')}, with every value kept. Answer in the window.")


def _questions_opened(incoming: Incoming) -> int:
    conflicts = incoming.merged.conflicts if incoming.choice in ("add", "update") else []
    return sum(map(incoming.is_open, conflicts)) + len(incoming.other_questions)


def _preview(path: Path, inputs: list[tuple[str, bytes]], arguments: Namespace) -> None:
    """Prints what an import would do, and then raises whatever would stop it."""
    with (
        TemporaryDirectory() as folder,
        open_library(path if path.exists() else Path(folder, "empty")) as library,
    ):
        into = campaigns.named_or_new(library, arguments.campaign)
        read = read_source if arguments.json else preview_source
        sources = read_in_turn(inputs, arguments.game, library, into, read)
        if arguments.json:
            dry_run.print_json(importing.plan(library, sources, into, arguments.replace), library)
            return
        is_empty = all(each.typed and not each.bundle.characters for each in sources)
        plan = None if is_empty else importing.plan(library, sources, into, arguments.replace)
    dry_run.print_readings(plan.catalogue if plan else library.games, plan, sources)
    for source in sources:
        source.check()


def _outcome(incoming: Incoming) -> str:
    if incoming.deleted:
        return "Moved to the trash" if incoming.choice == "delete" else "Left out, since it was deleted"
    if incoming.status == "new":
        return "Added"
    if incoming.overwrites:
        return "Replaced" if incoming.choice == "replace" else "Updated"
    if incoming.status == "older":
        return "Kept, since the file's copy is older"
    return "Kept" if incoming.has_news else "Already here"


def _report(incoming: Incoming, kind: str = "") -> None:
    print(f"{_outcome(incoming)}: {kind}{incoming.result.name}")
    asked = map(prompt_for, incoming.other_questions)
    for line in (*incoming.changes, *incoming.conflicts, *asked, *incoming.notices):
        print(f"  {line}")
