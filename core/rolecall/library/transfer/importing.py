"""Works out what an import would do, as a plan that can be shown and changed. `applying` carries it out."""

import uuid
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, select

from rolecall.collector import without_collecting
from rolecall.errors import RolecallError
from rolecall.exchange.lineage import PARTS
from rolecall.exchange.readings import Document, Reading
from rolecall.exchange.rolecall_file import Bundle
from rolecall.gamekit import house_rules
from rolecall.games.registry import GAMES, TITLES
from rolecall.library import campaigns, characters, journal, packs
from rolecall.library.library import Library
from rolecall.library.records import (
    CAMPAIGN,
    CHARACTER,
    KINDS_BY_NAME,
    PACK,
    PAGE,
    RecordKind,
    StoredRows,
    kind_of,
    stored_rows,
)
from rolecall.library.storage import ancestors, tables
from rolecall.library.storage.transaction import encode, reading_back
from rolecall.library.transfer import incoming
from rolecall.library.transfer.applying import Plan, StalePlan, apply_plan
from rolecall.library.transfer.incoming import Choice, Incoming
from rolecall.model import Campaign, Character
from rolecall.packs.layers import Pack
from rolecall.packs.rules import AnyRules
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import counted, fold, listed

__all__ = ["Choice", "Incoming", "Plan", "Source", "StalePlan", "apply_plan", "import_sources", "plan"]

_ATTEMPTS = 3


class Source(Struct, frozen=True):
    """The contents of one file. `document` says how it was read, unless it is a .rolecall file."""

    name: str
    bundle: Bundle
    document: Document | None = None

    @property
    def typed(self) -> bool:
        """Whether the characters were read from text, and so had no ids."""
        return self.document is not None

    def check(self) -> None:
        """Raises the problem of the first character in the file that could not be read."""
        if self.document:
            self.document.characters()


@without_collecting()
def plan(
    library: Library, sources: Sequence[Source], into: Campaign | None = None, replacing: bool = False
) -> Plan:
    """Works out what importing the sources would do, without writing anything.

    Without `into`, each character goes to the campaign that they came from, or else to one named after their
    game. With `replacing`, the file's version of whatever is already here is taken whole.
    """
    planner = _Planner(library, into)
    for source in sources:
        planner.add(source)
    if not planner.targets:
        raise RolecallError(f"{listed(source.name for source in sources)}: there is nothing in it to import.")
    if replacing:
        planner.take_whole()
    fights = [
        replace(fight, campaign_id=homes[fight.campaign_id])
        for source, homes in zip(sources, planner.homes, strict=True)
        for fight in source.bundle.fights
    ]
    remarks = list(planner.remarks())
    remarks += [remark for each in sources if each.document for remark in each.document.remarks]
    if fights:
        remarks.append(f"Holds {counted(len(fights), 'fight')}. Any that you already have stay as they are.")
    return Plan(
        label=f"Import {sources[0].name if len(sources) == 1 else counted(len(sources), 'file')}",
        campaigns=list(planner.targets.values()),
        settings=[each for kind in (CAMPAIGN, PACK, PAGE) for each in planner.arriving[kind.name].values()],
        incoming=planner.characters_with_notices(),
        portraits={key: each for source in sources for key, each in source.bundle.portraits.items()},
        fights=fights,
        remarks=remarks,
        rows=planner.rows,
        readings=planner.readings,
        live_campaigns=set(planner.live),
        as_decoded=planner.as_decoded,
    )


def import_sources(
    library: Library, sources: Sequence[Source], into: Campaign | None = None, replacing: bool = False
) -> tuple[Plan, list[Character]]:
    """Plans an import and carries it out, planning again if another program writes in between."""
    attempts = _ATTEMPTS
    while True:
        planned = plan(library, sources, into, replacing)
        try:
            return planned, apply_plan(library, planned)
        except StalePlan:
            if not (attempts := attempts - 1):
                raise
            into = into and (campaigns.named(library, into.name) or into)


class _Planner:
    """Gathers the records of each source in turn, merging each with whatever copy came before it."""

    def __init__(self, library: Library, into: Campaign | None) -> None:
        self._library, self._into = library, into
        self.live = {campaign.id: campaign for campaign in campaigns.list_all(library)}
        self.targets: dict[str, Campaign] = {}
        self.homes: list[dict[str, str]] = []  # for each source, the target of each of its campaigns
        self.arriving: dict[str, dict[str, Incoming]] = {kind: {} for kind in KINDS_BY_NAME}
        self.rows: dict[str, StoredRows] = {kind: {} for kind in self.arriving}
        self.readings: dict[str, tuple[int, Reading]] = {}
        self.as_decoded: dict[str, Character] = {}
        self._corrections: dict[str, list[str]] = {}
        self._elsewhere: set[str] = set()

    def add(self, source: Source) -> None:
        bundle = source.bundle
        own = [each for each in bundle.campaigns if self._into is None or self._into.id == each.id]
        # Format 1 kept no history of campaigns or packs, so an old whole campaign could pass for a new one.
        cautious = any(each.notes or each.encounters for each in own) or bool(own and bundle.characters)
        self._merge(PACK, bundle.packs, source, cautious)
        self._merge(CAMPAIGN, own, source, cautious)
        self.targets |= {each.id: self.arriving["campaign"][each.id].result for each in own}
        homes = {}
        for key in dict.fromkeys(
            [*(c.id for c in bundle.campaigns), *(c.campaign_id for c in bundle.characters)]
        ):
            target = _target_campaign(bundle, key, self._into, self.live | self.targets)
            self.targets[target.id], homes[key] = target, target.id
        self.homes.append(homes)
        pages = [journal.tidied(replace(each, campaign_id=homes[each.campaign_id])) for each in bundle.pages]
        self._merge(PAGE, pages, source)
        group = [replace(each, campaign_id=homes[each.campaign_id]) for each in bundle.characters]
        if source.typed:
            seen = Counter[str]()
            group = [_with_content_id(each, seen) for each in group]
        untidy, group = group, [self._tidied(each) for each in watched(group)]
        if not source.typed:
            self.as_decoded |= {old.id: new for old, new in zip(untidy, group, strict=True) if old == new}
        if source.document:
            with self._library.read() as connection:
                group = _recognised(connection, group)
            read = (each for each in source.document.readings if each.character)
            self.readings |= {
                who.id: (len(self.homes) - 1, each) for who, each in zip(group, read, strict=True)
            }
        self._merge(CHARACTER, group, source)

    def _merge(
        self, kind: RecordKind, records: Sequence[Any], source: Source, cautious: bool = False
    ) -> None:
        arriving, rows = self.arriving[kind.name], self.rows[kind.name]
        for start in watched(range(0, len(records), 100)):  # the file is not held while progress is shown
            batch = records[start : start + 100]
            with self._library.read() as connection:
                rows |= stored_rows(connection, kind.table, [r.id for r in batch if r.id not in arriving])
                keys = [part.key(each) for each in batch if each.id in rows for part in PARTS[type(each)]]
                descents = ancestors.descents(connection, keys)
                for record in batch:
                    so_far = arriving.get(record.id) or self._stored(record)
                    arriving[record.id] = (
                        incoming.retyped(so_far, record)
                        if source.typed
                        else incoming.offered(
                            connection, so_far, record, source.bundle.ancestry, descents, cautious
                        )
                    )

    def _stored(self, record: Any) -> Incoming | None:
        """Returns the library's copy. A character or page that is not in the trash stays in its campaign."""
        kind = kind_of(record)
        data, trashed = self.rows[kind.name].get(record.id, (None, False))
        if data is None or (mine := kind.decoded(data)) is None:
            return None
        if kind in (CHARACTER, PAGE):
            if trashed := trashed or mine.campaign_id not in self.live | self.targets:
                mine = replace(mine, campaign_id=record.campaign_id)
            elif kind is CHARACTER and mine.campaign_id != record.campaign_id:
                self._elsewhere.add(mine.id)
        return incoming.stored(mine, trashed)

    def _tidied(self, read: Character) -> Character:
        character = characters.tidied(None, read)
        if character.sheets != read.sheets:
            with reading_back(read.name):
                self._corrections[read.id] = [
                    f"Brought within bounds. {line}"
                    for key, sheet in read.sheets.items()
                    if (tidy := GAMES[key].tidy(sheet)) != sheet
                    for line in GAMES[key].changes(sheet, tidy)
                ]
        return character

    def take_whole(self) -> None:
        for arriving in self.arriving.values():
            for key, each in arriving.items():
                if each.theirs != each.mine:
                    arriving[key] = replace(each, choice="replace")

    def characters_with_notices(self) -> list[Incoming]:
        """Returns the characters, each with what was corrected and what is off their campaign's rules."""
        homes = self.live | self.targets | {key: e.result for key, e in self.arriving["campaign"].items()}
        all_packs: dict[str, Pack] = {pack.id: pack for pack in packs.list_all(self._library)}
        all_packs |= {key: each.result for key, each in self.arriving["pack"].items()}
        rules: dict[tuple[str, str], AnyRules] = {}
        found = []
        for each in watched(list(self.arriving["character"].values())):
            who = each.character
            notices = list(self._corrections.get(who.id, ()))
            for game_id in who.sheets:
                if (key := (who.campaign_id, game_id)) not in rules:
                    home = homes[who.campaign_id]
                    used = [all_packs[pack_id] for pack_id in home.packs if pack_id in all_packs]
                    rules[key] = house_rules.rules_for(GAMES[game_id], home, used)
                game = GAMES[game_id]
                # A pasted sheet is seldom a new character by our rules, and saying so would bury its doubts.
                usual = (
                    game.notices(who.sheets[game_id], who.kind, rules[key]) if who.id in self.readings else []
                )
                notices += [line for line in house_rules.notices(who, game, rules[key]) if line not in usual]
            found.append(replace(each, notices=notices) if notices else each)
        return found

    def _new_games(self, target: Campaign) -> list[str]:
        """Returns the titles of the games that its arrivals play, and the campaign does not."""
        arrivals = (each.result for each in self.arriving["character"].values())
        played = {game for each in arrivals if each.campaign_id == target.id for game in each.sheets}
        return [title for key, title in TITLES.items() if key in played and key not in target.games]

    def remarks(self) -> Iterator[str]:
        """Yields a sentence for each thing that is added, apart from characters and fights."""
        for key, target in self.targets.items():
            if key not in self.live:
                known = key in self.rows["campaign"]
                yield f"{'Brings back' if known else 'Creates'} the campaign {target.name}."
            elif games := self._new_games(target):
                yield f"Adds {listed(games)} to the games of {target.name}."
        for each in self.arriving["pack"].values():
            if each.status == "new":
                yield f"Adds the pack {each.result.name}."
        if pages := sum(each.status == "new" for each in self.arriving["page"].values()):
            yield f"Adds {counted(pages, 'page')} to the journal."
        if self._elsewhere:
            count = counted(len(self._elsewhere), "character")
            yield f"Leaves {count} in the campaign where you already have them."


def _target_campaign(
    bundle: Bundle, key: str, into: Campaign | None, known: Mapping[str, Campaign]
) -> Campaign:
    """Returns the campaign that receives whatever the bundle holds for its campaign with the id `key`."""
    own = next((each for each in bundle.campaigns if each.id == key), None)
    if own and into and into.id not in known:
        return replace(own, id=into.id, name=into.name)  # a new campaign takes the file's set-up
    if into:
        return known.get(into.id, into)
    if key in known:
        return known[key]
    games = tuple(
        dict.fromkeys(game for each in bundle.characters if each.campaign_id == key for game in each.sheets)
    )
    name = bundle.origins.get(key) or GAMES[games[0]].title
    same_name = (each for each in known.values() if fold(each.name) == fold(name))
    return next(same_name, None) or Campaign(name=name, games=games)


def _with_content_id(character: Character, seen: Counter[str]) -> Character:
    """Gives a character an id made from their content, so that a repeated import is recognised."""
    content = encode(replace(character, id=""))
    seen[content] += 1
    return replace(character, id=str(uuid.uuid5(uuid.NAMESPACE_OID, f"{seen[content]}{content}")))


def _recognised(connection: Connection, group: list[Character]) -> list[Character]:
    """Gives a typed character the id of a stored one who is just the same, such as one from format 1."""
    ids, names, table = {each.id for each in group}, {each.name for each in group}, tables.characters
    query = select(table.c.id, table.c.name).where(
        table.c.campaign_id.in_({each.campaign_id for each in group}), table.c.trashed_at.is_(None)
    )
    stored = {row.id: row.name for row in connection.execute(query)}
    twins: dict[str, list[str]] = {}
    for each in characters.load(
        connection, [k for k, name in stored.items() if name in names and k not in ids]
    ):
        twins.setdefault(encode(replace(each, id="")), []).append(each.id)
    return [
        replace(each, id=same.pop())
        if twins and each.id not in stored and (same := twins.get(encode(replace(each, id=""))))
        else each
        for each in group
    ]
