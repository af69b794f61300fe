"""Carries out an import's plan, as one operation."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from sqlalchemy import Connection, select

from rolecall.collector import without_collecting
from rolecall.errors import RolecallError
from rolecall.exchange.readings import Reading
from rolecall.exchange.rolecall_file import StoredFight
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, journal, packs
from rolecall.library.library import Library
from rolecall.library.records import StoredRows, kind_of, stored_rows
from rolecall.library.safety import backups
from rolecall.library.storage import ancestors, portraits, tables
from rolecall.library.storage.change_log import RELOADED, Changes
from rolecall.library.storage.transaction import Transaction, encode
from rolecall.library.transfer.incoming import Choice, Incoming
from rolecall.model import Campaign, Character, Portrait, new_id
from rolecall.packs.layers import Pack
from rolecall.structs import replace
from rolecall.text import fold


class StalePlan(RolecallError):
    """The library has changed since the plan was made, in something that the plan would write."""


class Plan(Struct, frozen=True, kw_only=True):
    """Everything that an import would write.

    `incoming` holds the characters, and `settings` the file's own campaigns, packs and journal pages.
    `campaigns` are the destinations. `remarks` describe what else is added.
    """

    label: str
    campaigns: list[Campaign]
    settings: list[Incoming]
    incoming: list[Incoming]
    portraits: dict[str, Portrait]
    fights: list[StoredFight]
    remarks: list[str]
    rows: dict[str, StoredRows]  # by kind of record, as the plan found them
    live_campaigns: set[str]
    readings: dict[str, tuple[int, Reading]]  # by id of each typed character, with its source's index
    as_decoded: dict[str, Character]  # by id, those who are just as they were decoded from a .rolecall file

    def with_answers(self, revised: Sequence[Incoming]) -> "Plan":
        """Returns the plan with these records, as the user has answered them, in place of its own."""
        found = {(type(each.mine), each.mine.id): each for each in revised}
        settings, incoming = (
            [found.get((type(each.mine), each.mine.id), each) for each in group]
            for group in (self.settings, self.incoming)
        )
        return replace(self, settings=settings, incoming=incoming)

    def is_touched_by(self, changes: Changes) -> bool:
        """Returns whether any record that the plan holds is among these changes to the library."""
        records = (each.mine for each in (*self.settings, *self.incoming))
        return RELOADED in changes or any(
            each.id in changes.get(kind_of(each).table.name, ()) for each in records
        )


@without_collecting()
def apply_plan(
    library: Library, planned: Plan, choices: Mapping[str, Choice] | None = None
) -> list[Character]:
    """Carries out a plan, and returns the characters added or updated. It backs up before it overwrites.

    `choices`, by character id, override the plan's suggestions. An outdated plan raises StalePlan.
    """
    arrivals = [
        replace(each, choice=choices[each.mine.id]) if choices and each.mine.id in choices else each
        for each in planned.incoming
    ]
    everything = [*planned.settings, *arrivals]
    if any(each.overwrites for each in everything):
        backups.take(library.database.path, "import")
        backups.prune(library.database.path, days=365, only="import")
    with library.write(planned.label) as write:
        _refuse_if_stale(write.connection, planned, everything)
        for each in filter(_is_written, planned.settings):
            if isinstance(each.result, Pack):
                packs.put(write, each.result)
            elif isinstance(each.result, Page):
                journal.put(write, each.result)
            else:
                campaigns.put_renamed(write, each.result)
        new = [_character(each) for each in arrivals if _is_written(each)]
        for campaign in {each.id: each for each in planned.campaigns}.values():
            campaigns.ensure_stored_for(write, campaign, [c for c in new if c.campaign_id == campaign.id])
        for fight in planned.fights:
            _put_fight(write, fight)
        readable = {each.id for each in new if planned.as_decoded.get(each.id) is each}
        characters.store(write, new, readable=readable)
        if write.snapshots:
            for picture in planned.portraits.values():
                portraits.put(write.connection, picture)
        _remember_versions(write, everything)
    return new


def _is_written(each: Incoming) -> bool:
    return each.choice != "keep" and (
        not each.known or each.trashed or each.choice == "copy" or each.overwrites
    )


def _character(each: Incoming) -> Character:
    who = each.character
    return replace(who, id=new_id(), name=f"{who.name} (copy)") if each.choice == "copy" else who


def _refuse_if_stale(connection: Connection, planned: Plan, everything: Sequence[Incoming]) -> None:
    def stale(name: str) -> StalePlan:
        return StalePlan(f"{name} has changed in the library since this import was worked out.")

    for kind_name, seen in planned.rows.items():
        if group := [each.mine for each in everything if kind_of(each.mine).name == kind_name]:
            now = stored_rows(connection, kind_of(group[0]).table, [each.id for each in group])
            for record in group:
                if now.get(record.id) != seen.get(record.id):
                    raise stale(record.name)
    table = tables.campaigns
    live = {row.id: row.name for row in connection.execute(select(table).filter_by(trashed_at=None))}
    new_names = {fold(name) for key, name in live.items() if key not in planned.live_campaigns}
    for campaign in planned.campaigns:
        if campaign.id in planned.live_campaigns - live.keys() or fold(campaign.name) in new_names:
            raise stale(campaign.name)


def _remember_versions(write: Transaction, everything: Sequence[Incoming]) -> None:
    """Notes which versions have been taken in. One that the user passed over can be imported later."""
    taken = [
        each
        for each in everything
        if each.choice != "copy" and not (each.choice == "keep" and each.merged.changes)
    ]
    taken.sort(key=lambda each: each.mine.id)  # the order of the indexes, which is quickest to write
    descents = {key: descent for each in taken for key, descent in each.descents.items()}
    if write.snapshots:  # an import that changes nothing is no step to undo
        write.touch(tables.lineages.c.part, descents)
    versions = ((key, version, encode(fields)) for each in taken for key, version, fields in each.versions)
    ancestors.store(write.connection, descents, versions)


def _put_fight(write: Transaction, fight: StoredFight) -> None:
    """Stores a fight, unless the library has it. One in the trash is brought back as it was."""
    fights, steps = tables.fights, tables.fight_steps
    if known := write.connection.execute(select(fights.c.trashed_at).filter_by(id=fight.id)).first():
        if known.trashed_at:
            write.update(fights.c.id, [fight.id], trashed_at=None, campaign_id=fight.campaign_id)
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
