"""Imports: first a plan, which can be shown, and then one operation that carries it out."""

import uuid
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct
from sqlalchemy import select

from rolecall.errors import RolecallError
from rolecall.exchange.rolecall_file import Bundle, StoredFight
from rolecall.gamekit import house_rules
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, characters, packs
from rolecall.library.comparison import character_changes
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.transaction import Transaction, encode
from rolecall.model import Campaign, Character, Portrait, new_id
from rolecall.packs.layers import Pack
from rolecall.packs.rules import AnyRules
from rolecall.progress import watched
from rolecall.structs import differences, replace
from rolecall.text import counted, fold, listed

Choice = Literal["add", "update", "keep", "copy"]


class Source(Struct, frozen=True):
    """The contents of one file. `typed` is set if it was not a .rolecall file, and so had no ids."""

    name: str
    bundle: Bundle
    typed: bool = False


class IncomingCharacter(Struct, frozen=True):
    """A character to import, with how they differ from the library's copy and the suggested `choice`."""

    character: Character
    known: Character | None  # the library's character with the same id
    changes: list[str]
    notices: list[str]
    choice: Choice


class Plan(Struct, frozen=True):
    """Everything that an import would write.

    `campaigns` are the destinations, as they will be afterwards. `remarks` describe what happens to
    campaigns, packs and fights.
    """

    label: str
    campaigns: list[Campaign]
    packs: list[Pack]
    incoming: list[IncomingCharacter]
    portraits: list[Portrait]
    fights: list[StoredFight]
    remarks: list[str]


def plan(library: Library, sources: Sequence[Source], into: Campaign | None = None) -> Plan:
    """Works out what importing the sources would do, without writing anything.

    Without `into`, each character goes to the campaign that they came from, or else to one named after their
    game.
    """
    stored = {campaign.id: campaign for campaign in campaigns.list_all(library)}
    targets: dict[str, Campaign] = {}
    arriving: dict[str, tuple[Character, bool]] = {}
    fights = []
    for source in sources:
        bundle, target_ids, seen = source.bundle, {}, Counter[str]()
        for key in dict.fromkeys(
            [*(c.id for c in bundle.campaigns), *(c.campaign_id for c in bundle.characters)]
        ):
            target = _target_campaign(bundle, key, into, stored | targets)
            targets[target.id], target_ids[key] = target, target.id
        for character in bundle.characters:
            character = replace(character, campaign_id=target_ids[character.campaign_id])
            character = _with_content_id(character, seen) if source.typed else character
            arriving[character.id] = character, source.typed
        fights += [replace(fight, campaign_id=target_ids[fight.campaign_id]) for fight in bundle.fights]
    if not targets:
        raise RolecallError(f"{listed(source.name for source in sources)}: there is nothing in it to import.")

    old_packs = {pack.id: pack for pack in packs.list_all(library)}
    new_packs = {pack.id: pack for source in sources for pack in source.bundle.packs}
    all_packs, all_campaigns = old_packs | new_packs, stored | targets

    @cache
    def rules(campaign_id: str, game_id: str) -> AnyRules:
        campaign = all_campaigns[campaign_id]
        return house_rules.rules_for(
            GAMES[game_id], campaign, [all_packs[k] for k in campaign.packs if k in all_packs]
        )

    known = {
        each.id: each for each in characters.get_many(library, list(arriving)) if each.campaign_id in stored
    }
    arrivals = [
        _incoming_character(each, known.get(each.id), typed, rules)
        for each, typed in watched(list(arriving.values()))
    ]
    changed = [pack for pack in new_packs.values() if pack != old_packs.get(pack.id)]
    remarks = [_campaign_remark(each, stored.get(each.id)) for each in targets.values()]
    remarks += [f"{'Updates' if pack.id in old_packs else 'Adds'} the pack {pack.name}." for pack in changed]
    if elsewhere := sum(each.campaign_id != arriving[key][0].campaign_id for key, each in known.items()):
        remarks.append(
            f"Leaves {counted(elsewhere, 'character')} in the campaign where you already have them."
        )
    if fights:
        remarks.append(f"Holds {counted(len(fights), 'fight')}. Any that you already have stay as they are.")
    label = f"Import {sources[0].name if len(sources) == 1 else counted(len(sources), 'file')}"
    portraits = [picture for source in sources for picture in source.bundle.portraits.values()]
    return Plan(
        label, list(targets.values()), changed, arrivals, portraits, fights, list(filter(None, remarks))
    )


def _incoming_character(
    new: Character, old: Character | None, typed: bool, rules: Callable[[str, str], AnyRules]
) -> IncomingCharacter:
    """Compares an imported character with the library's copy. A known one stays in their current campaign."""
    corrections = [
        f"Brought within bounds. {line}"
        for key, sheet in new.sheets.items()
        if (tidy := GAMES[key].tidy(sheet)) != sheet
        for line in GAMES[key].changes(sheet, tidy)
    ]
    new = characters.tidied(None, replace(new, campaign_id=old.campaign_id) if old else new)
    changes = character_changes(old, new) if old else []
    notices = [
        each
        for key in new.sheets
        for each in house_rules.notices(new, GAMES[key], rules(new.campaign_id, key))
    ]
    return IncomingCharacter(
        new,
        old,
        changes,
        corrections + notices,
        "add" if old is None else "update" if changes and not typed else "keep",
    )


def _target_campaign(
    bundle: Bundle, key: str, into: Campaign | None, known: Mapping[str, Campaign]
) -> Campaign:
    """Returns the campaign that receives whatever the bundle holds for its campaign with the id `key`."""
    own = next((each for each in bundle.campaigns if each.id == key), None)
    if own and (into is None or into.id == key):
        if (old := known.get(key)) is None:
            return own
        # A set-up carries no notes or encounters, and must not wipe those that are here.
        return replace(
            own, name=old.name, notes=own.notes or old.notes, encounters=own.encounters or old.encounters
        )
    if own and into and into.id not in known:
        return replace(own, id=into.id, name=into.name)  # a new campaign takes the file's set-up
    if into:
        return known.get(into.id, into)
    games = tuple(
        dict.fromkeys(game for each in bundle.characters if each.campaign_id == key for game in each.sheets)
    )
    name = bundle.origins.get(key) or GAMES[games[0]].title
    same_name = (each for each in known.values() if fold(each.name) == fold(name))
    return known.get(key) or next(same_name, None) or Campaign(name=name, games=games)


def _with_content_id(character: Character, seen: Counter[str]) -> Character:
    """Gives a character an id made from their content, so that a repeated import is recognised."""
    content = encode(replace(character, id=""))
    seen[content] += 1
    return replace(character, id=str(uuid.uuid5(uuid.NAMESPACE_OID, f"{seen[content]}{content}")))


def _campaign_remark(new: Campaign, old: Campaign | None) -> str:
    if old is None:
        return f"Creates the campaign {new.name}."
    changed = ["allowed lists" if name == "access" else name for name in differences(old, new)]
    return f"Replaces the {listed(changed)} of {old.name}." if changed else ""


def apply_plan(
    library: Library, planned: Plan, choices: Mapping[str, Choice] | None = None
) -> list[Character]:
    """Carries out a plan, and returns the characters added or updated.

    `choices`, by character id, override the plan's suggestions.
    """
    new, before = [], []
    for arrival in planned.incoming:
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
            campaigns.ensure_stored_for(
                write, campaign, [each for each in new if each.campaign_id == campaign.id], replacing=True
            )
        for picture in planned.portraits:
            characters.put_portrait(write, picture)
        for fight in planned.fights:
            _put_fight(write, fight)
        return characters.put(write, new, before)


def _put_fight(write: Transaction, fight: StoredFight) -> None:
    fights, steps = tables.fights, tables.fight_steps
    if write.connection.scalar(
        select(fights.c.id).where(fights.c.id == fight.id, fights.c.trashed_at.is_(None))
    ):
        return
    row = {
        name: getattr(fight, name) for name in ("id", "campaign_id", "game", "name", "started_at", "verdict")
    }
    write.put(fights.c.id, [fight.id], [row | {"setup": encode(fight.setup)}])
    rows = [
        {"fight_id": fight.id, "number": number, "undone": number > fight.position, "data": encode(step)}
        for number, step in enumerate(fight.steps, 1)
    ]
    write.put(steps.c.fight_id, [fight.id], rows)
