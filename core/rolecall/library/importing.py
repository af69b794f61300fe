"""Imports: first a plan, which can be shown, and then one operation that carries it out."""

import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select

from rolecall.exchange.bundle import Bundle, StoredFight
from rolecall.games import house
from rolecall.games.comparing import character_changes
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, characters, packs, tables
from rolecall.library.store import Library, Write, encode
from rolecall.model import Campaign, Character, new_id
from rolecall.packs.layers import Pack
from rolecall.text import counted, fold, listed

Choice = Literal["add", "update", "keep", "copy"]


class Source(Struct, frozen=True):
    """What one file held. Characters that were `typed`, in any form but our own, came with no id."""

    name: str
    bundle: Bundle
    typed: bool = False


class Arrival(Struct, frozen=True):
    character: Character
    known: Character | None  # who has that id in the library
    changes: list[str]
    notices: list[str]
    choice: Choice


class Plan(Struct, frozen=True):
    """`campaigns` are where everything goes, as they will be. `remarks` tell of all but the characters."""

    label: str
    campaigns: list[Campaign]
    packs: list[Pack]
    arrivals: list[Arrival]
    bundles: list[tuple[str, Bundle]]  # each with the id of its campaign
    remarks: list[str]


def plan(library: Library, sources: Sequence[Source], into: Campaign | None = None) -> Plan:
    """With no campaign given, each file goes to its own, or else to one that is named after the game."""
    stored = {campaign.id: campaign for campaign in campaigns.every(library)}
    targets: dict[str, Campaign] = {}
    new_packs = {pack.id: pack for source in sources for pack in source.bundle.packs}
    old_packs = {pack.id: pack for pack in packs.every(library)}
    arriving: dict[str, tuple[Character, bool]] = {}
    bundles = []
    for source in sources:
        target = _target(source.bundle, into, stored | targets)
        targets[target.id] = target
        bundles.append((target.id, source.bundle))
        seen: Counter[str] = Counter()
        for character in source.bundle.characters:
            character = replace(character, campaign_id=target.id)
            character = _identified(character, seen) if source.typed else character
            arriving[character.id] = character, source.typed
    usable = old_packs | new_packs
    rules = {
        (campaign.id, game.id): house.rules_for(
            game, campaign, [usable[key] for key in campaign.packs if key in usable]
        )
        for campaign in (stored | targets).values()
        for game in GAMES.values()
    }
    known = {each.id: each for each in characters.some(library, list(arriving)) if each.campaign_id in stored}
    arrivals = []
    for character, typed in arriving.values():
        old = known.get(character.id)
        character = characters.tidied(
            None, replace(character, campaign_id=old.campaign_id) if old else character
        )
        changes = character_changes(old, character) if old else []
        notices = [
            n
            for key in character.sheets
            for n in house.notices(character, key, rules[character.campaign_id, key])
        ]
        choice: Choice = "add" if old is None else "update" if changes and not typed else "keep"
        arrivals.append(Arrival(character, old, changes, notices, choice))
    changed = [pack for pack in new_packs.values() if pack != old_packs.get(pack.id)]
    remarks = [_campaign_remark(each, stored.get(each.id)) for each in targets.values()]
    remarks += [f"{'Updates' if pack.id in old_packs else 'Adds'} the pack {pack.name}." for pack in changed]
    if total := sum(len(source.bundle.fights) for source in sources):
        remarks.append(f"Holds {counted(total, 'fight')}. Any that you already have stay as they are.")
    label = f"Import {sources[0].name if len(sources) == 1 else counted(len(sources), 'file')}"
    return Plan(label, list(targets.values()), changed, arrivals, bundles, list(filter(None, remarks)))


def _target(bundle: Bundle, into: Campaign | None, known: Mapping[str, Campaign]) -> Campaign:
    own = bundle.campaign
    if into and not (own and into.id == own.id):
        if own and into.id not in known:  # a new campaign takes the file's set-up, under its own name
            return replace(own, id=into.id, name=into.name)
        return known.get(into.id, into)
    if own:
        old = known.get(own.id)
        # A set-up file carries no notes, and must not wipe the player's.
        return replace(own, name=old.name, notes=own.notes or old.notes) if old else own
    games = [game_id for character in bundle.characters for game_id in character.sheets]
    name = bundle.origin or GAMES[next(iter(games or GAMES))].title
    same_name = (each for each in known.values() if fold(each.name) == fold(name))
    return next(same_name, None) or Campaign(name=name, games=tuple(dict.fromkeys(games or GAMES)))


def _identified(character: Character, seen: Counter[str]) -> Character:
    """An id made from everything typed, so that the same text is recognised if it comes again."""
    content = encode(replace(character, id=""))
    seen[content] += 1
    return replace(character, id=str(uuid.uuid5(uuid.NAMESPACE_OID, f"{seen[content]}{content}")))


def _campaign_remark(new: Campaign, old: Campaign | None) -> str:
    if old is None:
        return f"Creates the campaign {new.name}."
    changed = [
        name
        for name in ("games", "options", "packs", "access", "notes")
        if getattr(old, name) != getattr(new, name)
    ]
    return (
        f"Replaces the {listed(changed)} of {old.name}.".replace("access", "allowed races and classes")
        if changed
        else ""
    )


def carry_out(
    library: Library, planned: Plan, choices: Mapping[str, Choice] | None = None
) -> list[Character]:
    """`choices`, by character id, take the place of the plan's own. Returns who was added or updated."""
    new, before = [], []
    for arrival in planned.arrivals:
        choice = (choices or {}).get(arrival.character.id, arrival.choice)
        if choice == "copy":
            new.append(replace(arrival.character, id=new_id(), name=f"{arrival.character.name} (copy)"))
        elif choice != "keep":
            new.append(arrival.character)
            before += [arrival.known] if arrival.known else []
    with library.write(planned.label) as write:
        for pack in planned.packs:
            packs.put(write, pack)
        for campaign in planned.campaigns:
            campaigns.admit(
                write, campaign, [each for each in new if each.campaign_id == campaign.id], replacing=True
            )
        for campaign_id, bundle in planned.bundles:
            for picture in bundle.portraits.values():
                characters.put_portrait(write, picture)
            for fight in bundle.fights:
                _put_fight(write, campaign_id, fight)
        return characters.put(write, new, before)


def _put_fight(write: Write, campaign_id: str, fight: StoredFight) -> None:
    fights, steps = tables.fights, tables.fight_steps
    if write.connection.scalar(
        select(fights.c.id).where(fights.c.id == fight.id, fights.c.trashed_at.is_(None))
    ):
        return
    row = {name: getattr(fight, name) for name in ("id", "game", "name", "started_at", "verdict")}
    write.put(fights.c.id, [fight.id], [row | {"campaign_id": campaign_id, "setup": encode(fight.setup)}])
    rows = [
        {"fight_id": fight.id, "number": number, "undone": number > fight.position, "data": encode(step)}
        for number, step in enumerate(fight.steps, 1)
    ]
    write.put(steps.c.fight_id, [fight.id], rows)
