"""Works out what an import would do, as a plan that can be shown and changed. `applying` carries it out."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec
from msgspec import Struct

from rolecall.collector import without_collecting
from rolecall.errors import RolecallError
from rolecall.exchange.lineage import PARTS, Lineage, shared_part
from rolecall.exchange.reading.readings import InputDocument, Reading
from rolecall.exchange.rolecall_file import Bundle, relabelled
from rolecall.gamekit import house_rules
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import campaigns, characters, journal, packs, sheet_references
from rolecall.library.library import Library
from rolecall.library.merging.records import CAMPAIGN, PACK, PAGE
from rolecall.library.storage import former_keys
from rolecall.library.storage.transaction import encode, reading_back
from rolecall.library.transfer import arriving_games, fight_copies, passed_gear, retyping
from rolecall.library.transfer.applying import ImportPlan, StalePlan, apply_plan
from rolecall.library.transfer.arrivals import Arrivals
from rolecall.library.transfer.arriving_games import ArrivingGames
from rolecall.library.transfer.combining import Origin
from rolecall.library.transfer.incoming import ImportChoice, Incoming
from rolecall.model import Campaign, Character
from rolecall.packs.layers import Pack
from rolecall.packs.rules import AnyRules
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import counted, fold, listed

__all__ = [
    "ImportChoice",
    "ImportPlan",
    "Incoming",
    "Source",
    "StalePlan",
    "apply_plan",
    "import_sources",
    "plan",
]

_ATTEMPTS = 3


class Source(Struct, frozen=True):
    """The contents of one file. `document` says how it was read, unless it is a .rolecall file."""

    name: str
    bundle: Bundle
    document: InputDocument | None = None
    origin: Origin = Origin()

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
) -> ImportPlan:
    """Works out what importing the sources would do, without writing anything.

    Without `into`, each character goes to the campaign that they came from, or else to one named after their
    game. With `replacing`, the file's version of whatever is already here is taken whole.
    """
    games = arriving_games.arriving(
        library, (each for source in sources for each in source.bundle.games), replacing
    )
    held = library.games.files
    library.games.hold({**held, **games.files}.values())  # for as long as it takes to plan
    try:
        return _planned(library, sources, into, replacing, games)
    finally:
        library.games.hold(held.values())


def _planned(
    library: Library, sources: Sequence[Source], into: Campaign | None, replacing: bool, games: ArrivingGames
) -> ImportPlan:
    planner = _Planner(library, into)
    for source in sources:
        planner.add(source)
    if not (planner.targets or games.found):
        raise RolecallError(f"{listed(source.name for source in sources)}: there is nothing in it to import.")
    passed_gear.follow(planner.arrivals)
    if replacing:
        planner.take_whole()
    sent = [
        replace(fight, campaign_id=homes[fight.campaign_id])
        for source, homes in zip(sources, planner.homes, strict=True)
        for fight in source.bundle.fights
    ]
    with library.read() as connection:
        fights = fight_copies.arriving(connection, sent)
    remarks = [*games.remarks, *planner.remarks()]
    if not (remarks or planner.targets):
        remarks.append(f"{listed(library.games.titles[key] for key in games.found)} is already here.")
    remarks += [remark for each in sources if each.document for remark in each.document.remarks]
    if new_fights := sum(each.how == "new" for each in fights):
        remarks.append(f"Adds {counted(new_fights, 'fight')}.")
    remarks += [each.remark for each in fights if each.how != "new"]
    return ImportPlan(
        label=f"Import {sources[0].name if len(sources) == 1 else counted(len(sources), 'file')}",
        games=games,
        catalogue=planner.arrivals.games,
        campaigns=list(planner.targets.values()),
        settings=[each for kind in (CAMPAIGN, PACK, PAGE) for each in planner.arriving[kind.name].values()],
        incoming=planner.characters_with_notices(),
        portraits={key: each for source in sources for key, each in source.bundle.portraits.items()},
        fights=fights,
        remarks=remarks,
        rows=planner.arrivals.rows,
        deleted=planner.arrivals.deleted,
        readings=planner.readings,
        live_campaigns=set(planner.live),
        as_decoded=planner.as_decoded,
    )


def import_sources(
    library: Library, sources: Sequence[Source], into: Campaign | None = None, replacing: bool = False
) -> tuple[ImportPlan, list[Character]]:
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
        self.arrivals = Arrivals(library, set(self.live))
        self.arriving = self.arrivals.records
        self.readings: dict[str, tuple[int, Reading]] = {}
        self.as_decoded: dict[str, Character] = {}
        self._corrections: dict[str, list[str]] = {}

    def add(self, source: Source) -> None:
        bundle = source.bundle
        homes = self._add_campaigns(source)
        self.homes.append(homes)
        if bundle.games:
            sent = former_keys.followed(self._library.games, encode(bundle.ancestry))
            bundle = replace(bundle, ancestry=msgspec.json.decode(sent, type=dict[str, Lineage]))
        whole = bool(bundle.campaigns)
        pages = [journal.tidied(replace(each, campaign_id=homes[each.campaign_id])) for each in bundle.pages]
        self.arrivals.add(pages, bundle.ancestry, source.origin, whole)
        group = [replace(each, campaign_id=homes[each.campaign_id]) for each in bundle.characters]
        if source.document:
            self._add_typed(group, source.document)
        else:
            tidy = [self._tidied(each) for each in watched(group)]
            self.as_decoded |= {old.id: new for old, new in zip(group, tidy, strict=True) if old is new}
            self.arrivals.add(tidy, bundle.ancestry, source.origin, whole)
        # What a player deletes from their copy is not deleted from the GM's campaign.
        is_players_own = not bundle.for_players and any(each.partial for each in bundle.ancestry.values())
        for key, deletion in () if is_players_own else bundle.deleted.items():
            home = homes.get(deletion.campaign_id, deletion.campaign_id)
            self.arrivals.add_deletion(key, replace(deletion, campaign_id=home))

    def _add_typed(self, group: Sequence[Character], document: InputDocument) -> None:
        """Adds characters who were read from text, each under the id of any stored one whom they match."""
        group = [self._tidied(each) for each in watched(retyping.with_ids(group, document))]
        with self._library.read() as connection:
            group, choices = retyping.recognised(connection, group, document)
            group = sheet_references.linked(connection, group)
        read = (each for each in document.readings if each.character)
        self.readings |= {who.id: (len(self.homes) - 1, each) for who, each in zip(group, read, strict=True)}
        self.arrivals.add_typed(group)
        for key, choice in choices.items():
            if (each := self.arriving["character"][key]).has_news and not each.trashed:
                self.arrivals.put(replace(each, choice=choice))

    def _add_campaigns(self, source: Source) -> dict[str, str]:
        """Adds a file's packs and campaigns, and returns the id of each campaign's target."""
        bundle = source.bundle
        own = [each for each in bundle.campaigns if self._into is None or self._into.id == each.id]
        # Format 1 kept no history of campaigns or packs, so an old whole campaign could pass for a new one.
        cautious = any(each.notes or each.encounters for each in own) or bool(own and bundle.characters)
        for records in (bundle.packs, own):
            self.arrivals.add(records, bundle.ancestry, replace(source.origin, cautious=cautious), whole=True)
        self.targets |= {each.id: self.arriving["campaign"][each.id].result for each in own}
        homes = {}
        for key in dict.fromkeys(
            [*(c.id for c in bundle.campaigns), *(c.campaign_id for c in bundle.characters)]
        ):
            target = _target_campaign(self._library.games, bundle, key, self._into, self.live | self.targets)
            self.targets[target.id], homes[key] = target, target.id
        self.arrivals.homes |= self.targets.keys()
        for each in bundle.campaigns:
            if each.id != homes[each.id]:
                self._pour(each, self.targets[homes[each.id]], bundle)
        return homes

    def _pour(self, campaign: Campaign, target: Campaign, bundle: Bundle) -> None:
        """Merges a campaign's notes, encounters, ties, purse and stash into another campaign."""
        part = PARTS[Campaign][1]
        lineage = bundle.ancestry.get(part.key(campaign))
        self.arrivals.start_empty(target)
        lineages = {part.key(target): lineage} if lineage else {}
        self.arrivals.add([part.taken_from(campaign, target)], lineages, Origin(unrelated=True), whole=True)
        self.targets[target.id] = self.arriving["campaign"][target.id].result

    def _tidied(self, read: Character) -> Character:
        """Returns the character fit to store, noting any correction. One who needs none is not copied."""
        if (character := characters.tidied(self._library.games, None, read)) == read:
            return read
        if character.sheets != (sheets := relabelled(self._library.games, read.sheets)):
            with reading_back(read.name):
                self._corrections[read.id] = [
                    f"Brought within bounds. {line}"
                    for key, sheet in sheets.items()
                    if (tidy := self._library.games[key].tidy(sheet)) != sheet
                    for line in self._library.games[key].changes(sheet, tidy)
                ]
        return character

    def take_whole(self) -> None:
        for arriving in self.arriving.values():
            for key, each in arriving.items():
                if each.deleted == "here":
                    arriving[key] = replace(each, choice="replace" if each.known else "add", deleted="")
                elif each.theirs != each.mine or (each.overwrites and not each.deleted):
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
            for game_id in () if each.deleted else who.sheets:
                if (key := (who.campaign_id, game_id)) not in rules:
                    home = homes[who.campaign_id]
                    used = [all_packs[pack_id] for pack_id in home.packs if pack_id in all_packs]
                    rules[key] = house_rules.rules_for(self._library.games[game_id], home, used)
                game = self._library.games[game_id]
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
        return [
            title
            for key, title in self._library.games.titles.items()
            if key in played and key not in target.games
        ]

    def remarks(self) -> Iterator[str]:
        """Yields a sentence for each thing that is added, apart from characters and fights."""
        for key, target in self.targets.items():
            if key not in self.live:
                known = key in self.arrivals.rows["campaign"]
                yield f"{'Brings back' if known else 'Creates'} the campaign {target.name}."
            elif games := self._new_games(target):
                yield f"Adds {listed(games)} to the games of {target.name}."
        for each in self.arriving["pack"].values():
            if each.status == "new":
                yield f"Adds the pack {each.result.name}."
        if pages := sum(each.status == "new" for each in self.arriving["page"].values()):
            yield f"Adds {counted(pages, 'page')} to the journal."
        if edited := self.arrivals.passed_over.values():
            yield f"Leaves out a player's edits to {listed(edited)}: only the GM changes a shared page."
        if self.arrivals.elsewhere:
            count = counted(len(self.arrivals.elsewhere), "character")
            yield f"Leaves {count} in the campaign where you already have them."


def _target_campaign(
    catalogue: Catalogue, bundle: Bundle, key: str, into: Campaign | None, known: Mapping[str, Campaign]
) -> Campaign:
    """Returns the campaign that receives whatever the bundle holds for its campaign with the id `key`."""
    own = next((each for each in bundle.campaigns if each.id == key), None)
    if own and into and into.id not in known:
        return replace(shared_part(own), id=into.id, name=into.name)  # it takes the file's set-up
    if into:
        return known.get(into.id, into)
    if key in known:
        return known[key]
    games = tuple(
        dict.fromkeys(game for each in bundle.characters if each.campaign_id == key for game in each.sheets)
    )
    games = games or tuple(catalogue)[:1]  # for an acquaintance who comes alone
    name = bundle.origins.get(key) or catalogue[games[0]].title
    same_name = (each for each in known.values() if fold(each.name) == fold(name))
    return next(same_name, None) or Campaign(name=name, games=games)
