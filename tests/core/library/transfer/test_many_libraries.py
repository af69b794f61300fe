"""Four libraries play on at random, while their files arrive late, twice, out of order and second-hand.

ROLECALL_EXCHANGES sets how many files are imported in all.
"""

import itertools
import os
import random
import re
import shutil
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from rolecall.errors import RolecallError
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.gamekit import purses
from rolecall.games.west_sector.content import WeaponEntry
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, journal
from rolecall.library.library import Library
from rolecall.library.merging import questions
from rolecall.library.party import party_actions, party_gear, party_money
from rolecall.library.party.party_holdings import OUTSIDE, PARTY
from rolecall.library.safety import backups
from rolecall.library.safety.pending_edits import save_edit
from rolecall.library.storage import open_questions, transaction
from rolecall.library.transfer import exporting
from rolecall.merge.cells import differences
from rolecall.merge.fields import Parts
from rolecall.packs.entries import Entry
from rolecall.structs import replace
from tests.core.library.helpers import stored_page
from tests.core.library.swapping import TABLE, campaign_file, hero, take
from tests.games import GAMES

EXCHANGES_A_GAME = 40
SEEDS = range(
    max(1, round(int(os.environ.get("ROLECALL_EXCHANGES", 360)) / EXCHANGES_A_GAME / len(GAMES) + 0.49))
)
PARTY_IDS, FOE_IDS, PAGE_IDS = ("ann", "bo", "cy"), ("orc", "rat"), ("docks", "mine")
THINGS = "Idol", "Lamp"
WORD = re.compile(r"w\d+x")


class Table:
    """The libraries, and what has really happened between them."""

    def __init__(self, libraries, game, seed):
        self.libraries, self.game, self.chance = libraries, game, random.Random(seed)
        self.files, self.count = [], 0
        self.written, self.dropped = set(), set()
        first = libraries[0]
        people = [
            replace(hero(game.id, seed + at), id=key, name=key, kind="foe" if key in FOE_IDS else "pc")
            for at, key in enumerate((*PARTY_IDS, *FOE_IDS))
        ]
        characters.add(first, replace(TABLE, games=(game.id,)), people)
        party_money.pay_each(first, TABLE.id, PARTY_IDS, game, 100)
        for key in PAGE_IDS:
            journal.create(first, Page(id=key, campaign_id=TABLE.id, name=key))
        party_gear.add_to_stash(first, TABLE.id, self.goods("Idol", 1))
        party_gear.buy(first, TABLE.id, self.goods("Lamp", 3), 0, "ann", "ann")
        self.money, self.things = self.holdings(first)
        for each in libraries[1:]:
            take(each, campaign_file(first))

    def goods(self, name, count):
        is_weapon = name == "Idol" and self.game.id == "west-sector"
        return self.game.party.new_goods((WeaponEntry if is_weapon else Entry)(name=name), count)

    def word(self):
        self.count += 1
        return f"w{self.count}x"

    def holdings(self, library):
        """The money and the things that the party has in all."""
        home, group = campaigns.get(library, TABLE.id), characters.get_many(library, PARTY_IDS)
        carried = [each for who in group for each in self.game.party.possessions(who.sheets[self.game.id])]
        things = Counter()
        for each in (*carried, *home.stash):
            things[each.name.split()[0]] += each.count
        money = home.in_purse(purses.currency(self.game)) + sum(
            purses.money(each, self.game) for each in group
        )
        return money, {name: things[name] for name in THINGS}

    def pay(self, library, who):
        """Some amounts are alike, with a reason or none, so that some changes look like twins."""
        source = self.chance.choice((OUTSIDE, PARTY, *PARTY_IDS))
        amount, why = self.chance.choice((-10, 10, 25)), self.chance.choice(("", self.word()))
        party_money.pay_each(library, TABLE.id, [who], self.game, amount, source, why)
        self.money += amount if source == OUTSIDE else 0

    def pay_by_hand(self, library, who):
        amount = self.chance.choice((-10, 10, -3))
        characters.edit(library, [who], "Edit", lambda old: purses.paid(old, self.game, amount))
        self.money += amount

    def award(self, library, who):
        party_actions.award_xp(library, [who], self.game, 1, self.word())

    def buy(self, library, who):
        name = self.chance.choice(THINGS)
        taker = self.chance.choice((who, PARTY))
        party_gear.buy(library, TABLE.id, self.goods(name, 1), 10, who, taker, self.word())
        self.money -= 10
        self.things[name] += 1

    def pass_gear(self, library, who):
        carried = self.game.party.possessions(characters.get(library, who).sheets[self.game.id])
        if things := [each for each in carried if each.name.startswith(THINGS)]:
            thing, taker = self.chance.choice(things), self.chance.choice((PARTY, *PARTY_IDS))
            count = self.chance.randint(1, thing.count)
            party_gear.hand_over(library, TABLE.id, who, taker, self.game, thing, count, self.word())

    def take_gear(self, library, who):
        if stash := campaigns.get(library, TABLE.id).stash:
            party_gear.take_from_stash(library, TABLE.id, who, self.chance.choice(stash), 1, self.word())

    def hurt(self, library, who):
        def change(old):
            sheet = old.sheets[self.game.id]
            if self.game.id == "roles":
                role = self.chance.choice(sheet.roles)
                return old.with_sheet(
                    "roles", sheet.with_role(role.name, replace(role, lost=self.chance.randint(0, 2)))
                )
            if self.game.id not in GAMES.built_in:
                return old.with_sheet(self.game.id, sheet.with_lost("HP", self.chance.randint(1, 4)))
            gauge = "hp" if self.game.id == "west-sector" else "damage"
            return old.with_sheet(self.game.id, replace(sheet, **{gauge: self.chance.randint(1, 4)}))

        characters.edit(library, [who], "Hurt", change)

    def rewritten(self, text):
        lines, word = text.split("\n") if text else [], self.word()
        at = self.chance.randint(0, len(lines))
        how = self.chance.choice(("add", "add", "rewrite", "remove"))
        lines[at : at + (how != "add")] = [] if how == "remove" else [word]
        return "\n".join(lines)

    def note(self, old, new):
        was, now = (set(WORD.findall(each)) for each in (old, new))
        self.written |= now - was
        self.dropped |= was - now

    def edit(self, library, _):
        key = self.chance.choice((*PARTY_IDS, *FOE_IDS, *PAGE_IDS))
        if old := stored_page(library, key) or characters.get(library, key):
            field = "text" if key in PAGE_IDS else self.chance.choice(("notes", "gm_notes", "player"))
            new = self.word() if field == "player" else self.rewritten(getattr(old, field))
            save_edit(library, "Edit", old, lambda stored: replace(stored, **{field: new}))
            self.note(getattr(old, field), new)

    def delete(self, library, _):
        """Whoever deletes something chooses to drop all that they can see in it."""
        key = self.chance.choice((*FOE_IDS, *PAGE_IDS))
        if self.chance.random() < 0.3 and (old := stored_page(library, key) or characters.get(library, key)):
            self.note(repr((old, questions.about(library, key))), "")
            journal.delete(library, [old]) if key in PAGE_IDS else characters.delete(library, [key])

    def act(self):
        acts = [
            self.pay,
            self.pay_by_hand,
            self.award,
            self.buy,
            self.hurt,
            self.edit,
            self.edit,
            self.delete,
        ]
        act = self.chance.choice([*acts, self.pass_gear, self.pass_gear, self.take_gear])
        with suppress(RolecallError):
            act(self.chance.choice(self.libraries), self.chance.choice(PARTY_IDS))

    def exchange(self):
        sender, receiver = self.chance.sample(self.libraries, 2)
        if self.chance.random() < 0.5:
            self.files.append(campaign_file(sender))
        else:
            group = characters.get_many(sender, [self.chance.choice(PARTY_IDS)])
            self.files.append(write_bundle(exporting.bundle_characters(sender, group)))
        take(receiver, self.chance.choice(self.files[self.chance.choice((-1, -4, 0)) :]))

    def settle(self):
        """Sends whole campaigns round until a round changes nothing."""
        for _ in range(6):
            before = list(map(state, self.libraries))
            for sender, receiver in zip(
                self.libraries, (*self.libraries[1:], self.libraries[0]), strict=True
            ):
                take(receiver, campaign_file(sender))
            if list(map(state, self.libraries)) == before:
                return
        pytest.fail("The libraries never stop changing.")


def make_repeatable(monkeypatch, seed):
    """Seeds the ids and the clock, on which ties between changes turn."""
    ticks, start = itertools.count(), datetime(2030, 1, 1, tzinfo=UTC)
    clock = SimpleNamespace(now=lambda _: start + timedelta(seconds=next(ticks)))
    monkeypatch.setattr(transaction, "datetime", clock)
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)
    monkeypatch.setattr(backups, "take", lambda *_: None)  # which would take most of the time


def state(library):
    home = campaigns.get(library, TABLE.id)
    with library.read() as connection:
        asked = open_questions.by_part(connection)
    records = [home, *exporting.members(library, home), *journal.list_all(library, home.id)]
    asked = {
        key: sorted(each, key=repr)
        for key, each in asked.items()
        if key.split("/")[1] in {r.id for r in records}
    }
    return {each.id: each for each in records}, asked


def assert_equal(libraries):
    (records, asked), *others = map(state, libraries)
    for their_records, their_questions in others:
        assert list(differences(Parts(each=Parts()), records, their_records)) == []
        assert asked == their_questions


def total_xp(library, game):
    sheets = (each.sheets[game.id] for each in characters.get_many(library, PARTY_IDS))
    return sum(
        each.xp if hasattr(each, "xp") else sum(c.xp for c in getattr(each, "classes", ())) for each in sheets
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", GAMES)
def test_libraries_end_equal_with_money_and_gear_conserved_and_no_word_lost(
    tmp_path, empty_template, monkeypatch, game_id, seed
):
    make_repeatable(monkeypatch, seed)
    with ExitStack() as stack:
        paths = (shutil.copyfile(empty_template, tmp_path / name) for name in "abcd")
        table = Table([stack.enter_context(Library(each)) for each in paths], GAMES[game_id], seed)
        first, awarded = table.libraries[0], 0
        for _ in range(EXCHANGES_A_GAME):
            for _ in range(table.chance.randint(0, 3)):
                before = [total_xp(each, table.game) for each in table.libraries]
                table.act()
                awarded += sum(total_xp(each, table.game) for each in table.libraries) - sum(before)
            table.exchange()
        table.settle()
        assert_equal(table.libraries)
        assert table.written - table.dropped <= set(WORD.findall(repr(state(first))))
        assert total_xp(first, table.game) == awarded
        assert table.holdings(first)[1] == table.things

        home = campaigns.get(first, TABLE.id)
        for asked in questions.in_campaign(first, home):  # every change here was an event of its own
            questions.answer(first, asked, asked.replies[-1 if asked.question.kind == "twice" else 0])
        table.settle()
        assert_equal(table.libraries)
        assert table.holdings(first) == (table.money, table.things)
        assert [questions.in_campaign(each, home) for each in table.libraries] == [[]] * 4
