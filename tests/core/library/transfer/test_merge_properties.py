"""For every game, with edits that are drawn from whatever fields its sheet declares."""

import random
import shutil
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.merging.merge_wording import worded
from rolecall.library.merging.records import CHARACTER
from rolecall.merge.engine import Merge
from rolecall.merge.fields import Gauged, Listed, ListItem, Prose, Summed, declared
from rolecall.model import Counter
from rolecall.structs import replace, with_fields
from tests.core.library.helpers import committed
from tests.core.library.swapping import TABLE, character_file, hero, stored, take
from tests.games import GAMES

each_game = pytest.mark.parametrize("game_id", GAMES)
seeds = st.integers(0, 10**6)


def start(game_id, seed):
    counters = Counter("Luck", 3), Counter("Fuel", 9)
    return characters.tidied(
        GAMES, None, hero(game_id, seed, notes="One\nTwo", tags=("a",), counters=counters)
    )


def edited(struct, chance):
    """Returns the struct with one thing changed: a tally, text, a switch, or a list or one of its items."""
    name, rule = chance.choice([each for each in declared(struct).items() if each[0] != "id"])
    value, word = getattr(struct, name), f"w{chance.randrange(10**6)}"
    if name == "sheets":
        value = {key: edited(sheet, chance) for key, sheet in value.items()}
    elif isinstance(rule, Summed | Gauged) or name in ("level", "dice", "rolled"):
        value = max(1, value + chance.choice((-2, -1, 1, 2)))
    elif isinstance(rule, Prose) and name != "gm_notes":
        lines = value.split("\n")
        at = chance.randrange(len(lines))
        lines[at : at + 1] = chance.choice(([], [word], [lines[at], word], [f"{lines[at]} {word}"]))
        value = "\n".join(lines)
    elif name in ("name", "player") and isinstance(struct, ListItem | type(hero())):
        value = word
    elif name in ("in_use", "dazed", "deed"):
        value = not value
    elif isinstance(rule, Listed) and value and name != "charts":
        value = edited_list(list(value), chance, word)
    else:
        return edited(struct, chance) if chance.random() < 0.95 else struct
    return with_fields(struct, {name: value})


def edited_list(items, chance, word):
    at, how = chance.randrange(len(items)), chance.choice(("add", "rename", "remove", "move", "edit", "edit"))
    item = items[at]
    if how == "remove":
        del items[at]
    elif how == "move":
        items.insert(0, items.pop(at))
    elif how == "edit" and isinstance(item, Struct):
        items[at] = edited(item, chance)
    elif isinstance(item, str):
        items.append(word)
    elif isinstance(item, ListItem):
        named = {"entry": replace(item.entry, name=word)} if hasattr(item, "entry") else {"name": word}
        new = with_fields(item, named | ({"id": word} if how == "add" else {}))
        items[at : at + 1] = [item, new] if how == "add" else [new]
    return tuple(items)


def after_edits(character, chance, count=5):
    for _ in range(count):
        character = edited(character, chance)
        character = edited_sheet(character, chance)
    return character


def edited_sheet(character, chance):
    return replace(character, sheets={key: edited(sheet, chance) for key, sheet in character.sheets.items()})


def facts(value, path=()):
    """Returns every value in a record by its path, with list items under their id and text word by word."""
    if isinstance(value, Struct):
        parts = [(name, getattr(value, name), rule) for name, rule in declared(value).items()]
    elif isinstance(value, dict):
        parts = [(key, each, None) for key, each in value.items()]
    else:
        return {path: value}
    found = {}
    for name, part, rule in parts:
        if isinstance(rule, Prose):
            found |= {(*path, name, word): True for word in part.split()}
        elif isinstance(rule, Listed):
            for item in part:
                key = (*path, name, getattr(item, "id", None) or getattr(item, "name", item))
                found |= {key: item} if rule.whole else facts(item, key)
        else:
            found |= facts(part, (*path, name))
    return found


def holds(found, path, value, old):
    """Whether a fact is there, be it under the new id of an item that the other side renamed."""
    if found.get(path) == value:
        return True
    return value is not None and any(
        found.get((*path[:at], key[at], *path[at + 1 :])) == value
        for at in range(len(path))
        if (*path[: at + 1], "id") in old and (*path[: at + 1], "id") not in found
        for key in found
        if key[:at] == path[:at] and key[at + 1 :] == ("id",) and key not in old
    )


@each_game
@settings(max_examples=60)
@given(seeds)
@example(360091)  # a note on a role that the other side renamed
def test_merging_loses_no_change_that_only_one_side_made(game_id, seed):
    chance, base = random.Random(seed), start(game_id, seed)
    sides = after_edits(base, chance), after_edits(base, chance)
    for mine, theirs in (sides, sides[::-1]):
        merged = Merge(base, mine, theirs).run()
        old, my, their, result = (facts(each) for each in (base, mine, theirs, merged.value))
        answers = {each.path: "theirs" for each in merged.conflicts}
        their_way = facts(Merge(base, mine, theirs).run(answers).value)
        for path in old | my | their:
            was, left, right = old.get(path), my.get(path), their.get(path)
            if left != was and right == was:
                assert holds(result, path, left, old), path
            if right != was and left == was:  # it is kept, unless it is inside something that is asked about
                assert holds(their_way, path, right, old), path
                assert merged.conflicts or holds(result, path, right, old), path


@each_game
@settings(max_examples=30)
@given(seeds)
def test_every_change_has_words_and_unticking_them_all_leaves_mine(game_id, seed):
    chance, base = random.Random(seed), start(game_id, seed)
    mine, theirs = after_edits(base, chance), after_edits(base, chance)
    assert Merge(base, base, theirs).run().value == theirs
    merge = Merge(base, mine, theirs)
    changes = merge.run().changes
    assert merge.run({each.path: "mine" for each in changes}).value == mine
    for change in changes:
        words = worded(change, merge.run, partial(CHARACTER.differences, GAMES))
        assert words.subject
        assert all(words.effects.values())


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "library.sqlite"
    Library(path).close()
    return path


@contextmanager
def two_libraries(empty, character):
    with TemporaryDirectory() as folder, ExitStack() as stack:
        pair = [stack.enter_context(Library(shutil.copy(empty, Path(folder, name)))) for name in "ab"]
        characters.add(pair[0], TABLE, [character])
        take(pair[1], character_file(pair[0]))
        yield pair


def play(library, chance, count):
    with suppress(RolecallError):
        characters.edit(library, ["hero"], "Play", lambda old: after_edits(old, chance, count))


@each_game
@settings(max_examples=8)
@given(seeds)
def test_libraries_that_swap_files_end_up_equal_and_a_second_import_changes_nothing(empty, game_id, seed):
    chance = random.Random(seed)
    with two_libraries(empty, start(game_id, seed)) as pair:
        files = []
        for _ in range(3):
            chance.shuffle(pair)
            for library in pair:
                play(library, chance, 3)
            for sender, receiver in (pair, pair[::-1]):
                files.append(character_file(sender))
                take(receiver, files[-1])
            assert stored(pair[0]) == stored(pair[1])
        for library in pair:
            before = committed(library), library.undo_label
            for file in files:
                take(library, file)
            assert (committed(library), library.undo_label) == before


@each_game
@settings(max_examples=8)
@given(seeds)
def test_files_that_cross_leave_both_equal_unless_there_was_a_question(empty, game_id, seed):
    chance = random.Random(seed)
    with two_libraries(empty, start(game_id, seed)) as pair:
        for _ in range(3):
            for library in pair:
                play(library, chance, 1)
            files = [character_file(library) for library in pair]
            asked = [take(library, file).conflicts for library, file in zip(pair, files[::-1], strict=True)]
            if any(asked):
                for sender, receiver in (pair, pair[::-1]):
                    take(receiver, character_file(sender))
            assert stored(pair[0]) == stored(pair[1])
