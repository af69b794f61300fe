"""What the GM adds when a fight ends: recovery rolls, experience, loot, and foes who are kept as NPCs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from rolecall.dice.sources import Dice, GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Action, Finish, Several
from rolecall.fight.engine import KILLED
from rolecall.fight.record import FightRecord, decide_step
from rolecall.fight.state import AnyCombatant, AnyState
from rolecall.fight.steps import Step
from rolecall.fight.throws import RollRequest, StepDice, Throw
from rolecall.gamekit import purses
from rolecall.gamekit.game import AnyGame
from rolecall.journal.pages import EventKind, JournalEvent
from rolecall.library import characters
from rolecall.library.fighting.fight_results import Consequence
from rolecall.library.fighting.fights import FightRow
from rolecall.library.party import party_wording
from rolecall.library.party.party_holdings import PARTY, PURSE, STASH, Holdings, amount_of
from rolecall.library.storage.transaction import Transaction
from rolecall.model import Character
from rolecall.packs.entries import Entry
from rolecall.structs import replace
from rolecall.text import fold, listed


class Loot(Struct, frozen=True):
    """`count` of an item, for the roster character whose id is `taker`, or for the stash if that is PARTY."""

    item: Entry
    taker: str
    count: int = 1


class Rewards(Struct, frozen=True):
    """Each of the `earners` (character ids) gets `xp` and `money`. The `kept` (combatant ids) become NPCs.

    `purse` is money for the party as a whole.
    """

    earners: tuple[str, ...] = ()
    xp: int = 0
    money: int = 0
    loot: tuple[Loot, ...] = ()
    kept: tuple[int, ...] = ()
    purse: int = 0


NO_REWARDS = Rewards()


class _Share(Struct, frozen=True):
    """One reward for one character. A refusal calls it by `name`, and the journal by `amount`."""

    kind: EventKind
    name: str
    amount: str
    give: Callable[[Character], Character]


class _NamedThrows(StepDice):
    """Dice that put the roller's name in each label, so that a prompt for real dice says who rolls."""

    def __init__(self, dice: Dice, state: AnyState) -> None:
        super().__init__(dice)
        self._combatants = state.combatants

    def throw(self, request: RollRequest) -> Throw:
        who = self._combatants.get(request.key.who)
        return super().throw(replace(request, label=f"{who.name}, {request.label}") if who else request)


def recoveries(game: AnyGame, record: FightRecord) -> dict[int, Action]:
    """Returns the recovery roll of each combatant who owes one, by id."""
    owed = ((each.id, game.recovery(each)) for each in record.state.lineup())
    return {who: action for who, action in owed if action}


def plan_recovery(game: AnyGame, record: FightRecord, dice: Dice) -> Step:
    """Decides every recovery roll that is owed as one step, without taking it."""
    everyone = Several(tuple(recoveries(game, record).values()))
    return decide_step(record.combat, record.state, everyone, _NamedThrows(dice, record.state), paused=True)


def plan_finish(record: FightRecord, finish: Finish, recovery: Step | None) -> Step:
    """Decides a fight's last step. It carries `recovery`, so that the two are stored and undone together."""
    state = record.after(recovery) if recovery else record.state
    step = decide_step(record.combat, state, finish, StepDice(GivenDice()))
    return replace(step, earlier=(recovery,) if recovery else ())


def with_rewards(
    connection: Connection, game: AnyGame, found: list[Consequence], rewards: Rewards
) -> list[Consequence]:
    """Returns the fight's consequences with the experience, money and loot added. It writes nothing."""
    by_id = {each.before.id: each for each in found}
    ids = list(dict.fromkeys([*rewards.earners, *(each.taker for each in rewards.loot)]))
    for stored in characters.load(connection, ids):
        so_far = by_id.get(stored.id, Consequence(stored, stored, []))
        if game.id in stored.sheets:
            after, lines = _rewarded(so_far.after, game, rewards)
            by_id[stored.id] = replace(so_far, after=after, changes=[*so_far.changes, *lines])
    return [each for each in by_id.values() if each.changes]


def reward_party(write: Transaction, game: AnyGame, campaign_id: str, rewards: Rewards) -> None:
    """Stores the money for the party's purse, and the loot for its stash."""
    holdings = Holdings(write, campaign_id, ())
    holdings.pay(PARTY, game, rewards.purse)
    for loot in rewards.loot:
        if loot.taker == PARTY:
            holdings.give(PARTY, game.party.new_goods(loot.item, loot.count))
    holdings.save()


def reward_events(
    game: AnyGame, changed: Sequence[Consequence], rewards: Rewards, why: str, unseen: Container[str | None]
) -> list[JournalEvent]:
    """Returns the journal's events for the rewards, without any that a character could not be given.

    Those of the characters who were `unseen` in the fight are the GM's alone.
    """
    takers: dict[tuple[EventKind, str, bool], list[Character]] = defaultdict(list)
    for each in changed:
        who = replace(each.before, state=each.after.state)
        for share in _shares(who, game, rewards) if game.id in who.sheets else ():
            with suppress(RuleError):
                if share.give(who) != who:
                    takers[share.kind, share.amount, who.id in unseen].append(who)
    events = [
        replace(
            party_wording.award_event(kind, group, f"got {amount}", why),
            gm_only=hidden or not party_wording.has_player_character(group),
        )
        for (kind, amount, hidden), group in takers.items()
    ]
    return events + party_events(game, rewards, why)


def party_events(game: AnyGame, rewards: Rewards, why: str = "") -> list[JournalEvent]:
    """Returns the journal's events for what goes to the party's purse and stash."""
    events = []
    if rewards.purse:
        what = f"got {rewards.purse:,} {purses.currency(game)}"
        events.append(JournalEvent(kind="money", who=PURSE, what=what, why=why))
    if stashed := [amount_of(each.item.name, each.count) for each in rewards.loot if each.taker == PARTY]:
        events.append(JournalEvent(kind="item", who=STASH, what=f"got {listed(stashed)}", why=why))
    return events


def kept_as_npc(game: AnyGame, fight: FightRow, foe: AnyCombatant) -> Character:
    """Returns a new NPC who has the foe's sheet as the fight left it."""
    return Character(
        campaign_id=fight.campaign_id,
        name=foe.name,
        kind="npc",
        state="dead" if fold(foe.fate) == fold(KILLED) else "active",
        portrait_id=foe.portrait_id,
        notes=f"{fight.name}: {foe.fate or 'Fought here'}",
        sheets={game.id: game.kept_foe(foe.sheet)},
    )


def _rewarded(old: Character, game: AnyGame, rewards: Rewards) -> tuple[Character, list[str]]:
    """Returns the character with their share, and a line for each change and each reward that was refused."""
    new, refusals = old, []
    for share in _shares(old, game, rewards):
        try:
            new = share.give(new)
        except RuleError as refusal:
            refusals.append(f"Does not get {share.name}. {refusal}")
    lines = game.changes(old.sheets[game.id], new.sheets[game.id])
    if new.counters != old.counters:
        was, now = (purses.money(each, game) for each in (old, new))
        lines.append(f"{purses.currency(game)}: {was:,} → {now:,}")
    return new, lines + refusals


def _shares(character: Character, game: AnyGame, rewards: Rewards) -> Iterator[_Share]:
    """Yields each reward that is due to the character."""

    def on_sheet(change: Callable[[Any], Any], old: Character) -> Character:
        return old.with_sheet(game.id, change(old.sheets[game.id]))

    def with_loot(loot: Loot, sheet: Any) -> Any:
        for _ in range(loot.count):
            sheet = game.with_loot(sheet, loot.item)
        return sheet

    if character.id in rewards.earners and character.state != "dead":
        if rewards.xp:
            award = partial(on_sheet, lambda sheet: game.party.award_xp(sheet, rewards.xp))
            yield _Share("xp", "the experience", f"{rewards.xp:,} XP", award)
        if rewards.money:
            pay = partial(purses.paid, game=game, amount=rewards.money)
            yield _Share("money", "the money", f"{rewards.money:,} {purses.currency(game)}", pay)
    counts = Counter[Entry]()
    for loot in rewards.loot:
        if loot.taker == character.id:
            counts[loot.item] += loot.count
    for item, count in counts.items():
        give = partial(on_sheet, partial(with_loot, Loot(item, character.id, count)))
        yield _Share("item", item.name, amount_of(item.name, count), give)
