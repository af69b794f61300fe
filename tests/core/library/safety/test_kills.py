"""Set ROLECALL_KILLS=200 for the long run."""

import os
import random
import subprocess
import sys
import time

import pytest

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.safety import backups, integrity
from tests.core.library.helpers import HOME, names, person
from tests.core.library.safety import writer


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROLECALL_KILLS", 4))))
def test_a_writer_killed_at_any_moment_leaves_every_acknowledged_edit(library, seed):
    characters.add(library, HOME, [person(name) for name in writer.CROWD])
    library.close()
    chance = random.Random(seed)
    command = [sys.executable, writer.__file__, library.path, str(chance.randrange(10))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        time.sleep(chance.uniform(0, 0.15))
        process.kill()
        acknowledged = int((first + process.stdout.read()).split()[-1])
    with Library(library.path) as reopened:
        stored = {each.notes for each in characters.get_many(reopened, writer.CROWD)}
        assert stored in ({writer.notes(acknowledged)}, {writer.notes(acknowledged + 1)})
        characters.add(reopened, HOME, [person("Next")])
        assert len(names(reopened)) == len(writer.CROWD) + 1
    for path in (library.path, *(each.path for each in backups.list_all(library.path))):
        assert integrity.check(path) == []
