"""Random operations, undo, redo and reopening, against a model that is a list of dictionaries."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rolecall.library import campaigns, characters, history, roster, trash
from rolecall.library.library import Library
from rolecall.library.safety import integrity
from rolecall.structs import replace
from tests.core.library.helpers import AWAY, HOME, person

NOTES = st.sampled_from(["", "<b>&", "two\nlines", "山田 🎲"])


def having(trashed):
    return precondition(lambda self: self.those(trashed))


class Shelf(RuleBasedStateMachine):
    """A state maps each name to (campaign, notes, whether in the trash)."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.library = Library(Path(self.folder.name, "library.sqlite"))
        for campaign in (HOME, AWAY):
            campaigns.create(self.library, campaign)
        self.states, self.place, self.made = [{}], 0, 0
        self.reopen()

    def teardown(self):
        self.library.close()
        self.folder.cleanup()

    @property
    def now(self):
        return self.states[self.place]

    def those(self, trashed):
        return [name for name, (_, _, gone) in self.now.items() if gone == trashed]

    def pick(self, data, trashed=False):
        name = data.draw(st.sampled_from(self.those(trashed)))
        return name, *self.now[name][:2]

    def expect(self, state):
        if state != self.now:
            self.states[self.place + 1 :] = [state]
            self.place += 1

    @rule(notes=NOTES)
    def create(self, notes):
        self.made += 1
        characters.add(self.library, HOME, [person(name := f"P{self.made}", notes=notes)])
        self.expect(self.now | {name: (HOME.id, notes, False)})

    @having(trashed=False)
    @rule(data=st.data(), notes=NOTES)
    def edit(self, data, notes):
        name, home, _ = self.pick(data)
        characters.edit(self.library, [name], "Edit", lambda old: replace(old, notes=notes))
        self.expect(self.now | {name: (home, notes, False)})

    @having(trashed=False)
    @rule(data=st.data(), campaign=st.sampled_from([HOME, AWAY]))
    def move(self, data, campaign):
        name, _, notes = self.pick(data)
        characters.move(self.library, [name], campaign)
        self.expect(self.now | {name: (campaign.id, notes, False)})

    @having(trashed=False)
    @rule(data=st.data())
    def go_back_to_a_version(self, data):
        name, home, _ = self.pick(data)
        if versions := history.list_all(self.library, name):
            version = data.draw(st.sampled_from(range(len(versions))))
            notes = history.get(self.library, versions[version]).notes
            history.restore(self.library, versions[version])
            self.expect(self.now | {name: (home, notes, False)})

    @having(trashed=False)
    @rule(data=st.data())
    def delete(self, data):
        name, home, notes = self.pick(data)
        characters.delete(self.library, [name])
        self.expect(self.now | {name: (home, notes, True)})

    @having(trashed=True)
    @rule(data=st.data())
    def restore(self, data):
        name, home, notes = self.pick(data, trashed=True)
        trash.restore(self.library, [each for each in trash.contents(self.library) if each.id == name])
        self.expect(self.now | {name: (home, notes, False)})

    @rule()
    def empty_the_trash(self):
        trash.empty(self.library)
        self.expect({name: self.now[name] for name in self.those(trashed=False)})

    @rule()
    def undo(self):
        self.library.undo()
        self.place = max(0, self.place - 1)

    @rule()
    def redo(self):
        self.library.redo()
        self.place = min(len(self.states) - 1, self.place + 1)

    @rule()
    def reopen(self):
        self.library.close()
        assert integrity.check(self.library.path) == []
        self.library = Library(self.library.path)
        self.states, self.place = [self.now], 0

    @invariant()
    def the_library_is_as_the_model_says(self):
        listed = [row.id for home in (HOME, AWAY) for row in roster.rows(self.library, home.id)]
        found = {e.id: (e.campaign_id, e.notes, False) for e in characters.get_many(self.library, listed)}
        assert found == {name: self.now[name] for name in self.those(trashed=False)}
        assert {each.id for each in trash.contents(self.library)} == set(self.those(trashed=True))
        assert bool(self.library.undo_label) == (self.place > 0)
        assert bool(self.library.redo_label) == (self.place < len(self.states) - 1)


TestShelf = Shelf.TestCase
TestShelf.settings = settings(max_examples=25, stateful_step_count=30)
