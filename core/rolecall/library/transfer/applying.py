"""Carries out an import's plan, as one operation."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from sqlalchemy import Connection, select

from rolecall.collector import without_collecting
from rolecall.errors import RolecallError
from rolecall.exchange.lineage import PARTS, Deletion
from rolecall.exchange.reading.readings import Reading
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import campaigns, characters, game_files
from rolecall.library.library import Library
from rolecall.library.merging import spare_suits
from rolecall.library.merging.records import StoredRows, kind_of, put_setting, stored_rows
from rolecall.library.safety import backups
from rolecall.library.storage import ancestors, deletions, open_questions, portraits, tables, tally_log
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.change_log import RELOADED, Changes
from rolecall.library.storage.tally_log import Noted
from rolecall.library.storage.transaction import Transaction, now
from rolecall.library.transfer import fight_copies
from rolecall.library.transfer.arriving_games import ArrivingGames
from rolecall.library.transfer.fight_copies import ArrivingFight
from rolecall.library.transfer.incoming import Incoming
from rolecall.merge.questions import ANSWERED
from rolecall.model import Campaign, Character, Portrait, new_id
from rolecall.structs import replace
from rolecall.text import fold


class StalePlan(RolecallError):
    """The library has changed since the plan was made, in something that the plan would write."""


class ImportPlan(Struct, frozen=True, kw_only=True):
    """Everything that an import would write.

    `incoming` holds the characters, and `settings` the file's own campaigns, packs and journal pages.
    `campaigns` are the destinations. `remarks` describe what else is added.
    """

    label: str
    games: ArrivingGames
    catalogue: Catalogue  # the library's, with those
    campaigns: list[Campaign]
    settings: list[Incoming]
    incoming: list[Incoming]
    portraits: dict[str, Portrait]
    fights: list[ArrivingFight]
    deleted: dict[str, Deletion]  # what the files say has been deleted, by key
    remarks: list[str]
    rows: dict[str, StoredRows]  # by kind of record, as the plan found them
    live_campaigns: set[str]
    readings: dict[str, tuple[int, Reading]]  # by id of each typed character, with its source's index
    as_decoded: dict[str, Character]  # by id, those who are just as they were decoded from a .rolecall file

    def with_answers(self, revised: Sequence[Incoming]) -> "ImportPlan":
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
def apply_plan(library: Library, planned: ImportPlan) -> list[Character]:
    """Carries out a plan, and returns the characters added or updated. It backs up before it overwrites.

    An outdated plan raises StalePlan.
    """
    everything = [*planned.settings, *planned.incoming]
    if (
        any(each.overwrites for each in everything)
        or planned.games.overwrites
        or any(each.mine for each in planned.fights)
    ):
        backups.take(library.database.path, "import")
        backups.prune(library.database.path, days=365, only="import")
    with library.write(planned.label) as write:
        _refuse_if_stale(write.connection, planned, everything)
        for file in planned.games.files.values():
            game_files.put(write, file)
        write.tallies.is_off = True
        for each in filter(_is_written, planned.settings):
            put_setting(write, each.result)
        new = [_character(each) for each in planned.incoming if _is_written(each)]
        for campaign in {each.id: each for each in planned.campaigns}.values():
            campaigns.ensure_stored_for(write, campaign, [c for c in new if c.campaign_id == campaign.id])
        for arriving in planned.fights:
            fight_copies.put(write, arriving.fight)
        _delete(write, planned, everything)
        readable = {each.id for each in new if planned.as_decoded.get(each.id) is each}
        characters.store(write, new, readable=readable)
        _stash_spare_suits(write, planned.incoming)
        _remember_versions(write, everything)
        if write.snapshots:
            for picture in planned.portraits.values():
                portraits.put(write.connection, picture)
    return new


def _is_written(each: Incoming) -> bool:
    return each.choice not in ("keep", "delete") and (
        not each.known or each.trashed or each.choice == "copy" or each.overwrites
    )


def _character(each: Incoming) -> Character:
    who = each.character
    return replace(who, id=new_id(), name=f"{who.name} (copy)") if each.choice == "copy" else who


def _refuse_if_stale(connection: Connection, planned: ImportPlan, everything: Sequence[Incoming]) -> None:
    def stale(name: str) -> StalePlan:
        return StalePlan(f"{name} has changed in the library since this import was worked out.")

    for key in planned.games.found | planned.games.files:
        if games_of(connection).files.get(key) != planned.games.found.get(key):
            raise stale(planned.catalogue.titles[key])
    for kind_name, seen in planned.rows.items():
        if group := [each.mine for each in everything if kind_of(each.mine).name == kind_name]:
            now = stored_rows(connection, kind_of(group[0]).table, [each.id for each in group])
            for record in group:
                if now.get(record.id) != seen.get(record.id):
                    raise stale(record.name)
    for arriving in planned.fights:
        if fight_copies.is_stale(connection, arriving):
            raise stale(arriving.fight.name)
    table = tables.campaigns
    live = {row.id: row.name for row in connection.execute(select(table).filter_by(trashed_at=None))}
    new_names = {fold(name) for key, name in live.items() if key not in planned.live_campaigns}
    for campaign in planned.campaigns:
        if campaign.id in planned.live_campaigns - live.keys() or fold(campaign.name) in new_names:
            raise stale(campaign.name)


def _delete(write: Transaction, planned: ImportPlan, everything: Sequence[Incoming]) -> None:
    """Moves records to the trash, and notes each deletion so that it is passed on."""
    changed: dict[str, Deletion | None] = dict(planned.deleted)
    known = deletions.stored(write.connection)
    for each in everything if changed or known else ():
        key = PARTS[type(each.mine)][0].key(each.mine)
        if each.choice == "delete":
            write.update(kind_of(each.mine).table.c.id, [each.mine.id], trashed_at=now())
        elif each.deleted == "there" and each.known:
            changed.pop(key, None)  # the user keeps it
        elif key in known and not each.trashed and key in each.versions and _is_taken(each):
            changed[key] = None  # its new version shows that it was restored
    changed = {key: each for key, each in changed.items() if each != known.get(key)}
    if write.snapshots:
        write.touch(tables.deletions.c.part, changed)
    deletions.store(write.connection, changed)


def _stash_spare_suits(write: Transaction, arrivals: Sequence[Incoming]) -> None:
    """Stashes the armour that answers in the preview turned down.

    Unlike the file's changes, these are made in this library, so they go in its tally log.
    """
    write.tallies.is_off = False
    for each in (each for each in arrivals if each.answers and each.choice in ("add", "update")):
        for key, versions in each.versions.items():
            for question in (q for q in versions.descent.questions if q not in each.questions[key]):
                if suits := spare_suits.offered(write.connection, each.result, question, versions.descent):
                    write.tallies.operation = question.id + ANSWERED
                    spare_suits.stash(write, each.result, question, suits)


def _is_taken(each: Incoming) -> bool:
    """Returns whether the file's version has been taken in.

    One that was passed over can be imported later.
    """
    if each.choice == "keep":
        return each.known and not each.deleted and not each.has_news
    return each.choice not in ("copy", "delete")


def _remember_versions(write: Transaction, everything: Sequence[Incoming]) -> None:
    """Stores the versions that have been taken in, with their open questions and their tallies' changes."""
    taken = [each for each in everything if each.versions and _is_taken(each)]
    asked = {
        key: questions
        for each in taken
        if each.was_asked or any(versions.descent.questions for versions in each.versions.values())
        for key, questions in each.questions.items()
        if questions != each.was_asked.get(key, ())
    }
    open_questions.put(write, asked)
    versions = {key: versions for each in taken for key, versions in each.versions.items()}
    if write.snapshots:  # an import that changes nothing is no step to undo
        write.touch(tables.lineages.c.part, versions)
        tally_log.add(write, {each.mine.id: list(_for_ledger(each)) for each in taken})
    ancestors.store(write.connection, versions, imported=True)


def _for_ledger(found: Incoming) -> Iterator[Noted]:
    """Yields the changes that are news to the library, and that no journal event tells of."""
    news = {each.identity for new in found.combined for each in (*new.theirs, *new.holds)}
    for notes in (notes for each in found.versions.values() for notes in each.descent.notes.values()):
        changes = tuple(
            each
            for each in notes.changes
            if each.is_credible and not each.in_journal and (each.identity in news or not found.known)
        )
        if changes:
            yield Noted(notes.made, changes)
