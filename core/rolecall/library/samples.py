"""Installs the sample campaigns."""

from datetime import timedelta
from typing import Any

import msgspec

from rolecall.dice.sources import RandomDice
from rolecall.exchange.posts.reading import read_thread
from rolecall.fight.actions import Begin, Entrant
from rolecall.fight.record import FightRecord, set_up
from rolecall.fight.steps import Script, Wave
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall.games.from_file.game import FileGame
from rolecall.journal import marks
from rolecall.journal.links import Directory, Target
from rolecall.library import campaigns, characters, journal
from rolecall.library.fighting import encounters, fights
from rolecall.library.library import Library
from rolecall.library.storage.transaction import Transaction
from rolecall.merge.fields import with_new_id
from rolecall.model import Campaign, Character, Encounter, Portrait, Reminder, Tie
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from rolecall.packs.shipped import read_resource
from rolecall.structs import replace
from rolecall_resources import FOLDER


def install(library: Library) -> list[Campaign]:
    """Adds the samples that the library lacks, and returns them all."""
    files = sorted(path.name for path in (FOLDER / "samples").glob("*.toml"))
    names = {campaign.name: campaign for campaign in campaigns.list_all(library)}
    installed = []
    with library.write("Add the sample campaigns") as write:
        for name in files:
            sample = read_resource(f"samples/{name}")
            if campaign := names.get(sample["campaign"]["name"]):
                installed.append(campaign)
                continue
            campaign = campaigns.put_renamed(write, msgspec.convert(sample["campaign"], Campaign))
            cast = []
            for plain in sample["characters"]:
                if "portrait" in plain:
                    plain["portrait_id"] = _stored_picture(write, plain.pop("portrait"))
                sheets = {key: _sheet(library.games[key], each) for key, each in plain["sheets"].items()}
                character = characters.from_plain(
                    library.games, plain | {"campaign_id": campaign.id, "sheets": sheets}
                )
                cast += characters.put(write, [character])
            prepared = tuple(
                _encounter(library.games, plain, campaign, cast) for plain in sample.get("encounters", ())
            )
            ties = _write_journal(write, campaign, cast, read_resource(f"samples/journals/{name}"))
            installed.append(campaigns.put_renamed(write, replace(campaign, encounters=prepared, ties=ties)))
            for plain, encounter in zip(sample.get("encounters", ()), prepared, strict=True):
                if "thread" in plain:
                    _start_with_posts(write, campaign, encounter, cast, plain["thread"])
    return installed


def _sheet(game: AnyGame, plain: Any) -> Any:
    """Returns a sample's sheet as plain values. One for a game file is given as it is typed."""
    if isinstance(game, FileGame):
        return msgspec.to_builtins(game.parser(game.shipped).sure_sheet(plain))
    return _resolve(plain, game.shipped)


def _stored_picture(write: Transaction, name: str) -> str:
    image = (FOLDER / "samples" / "portraits" / name).read_bytes()
    return characters.put_portrait(write, Portrait(image, image))


def _write_journal(
    write: Transaction, campaign: Campaign, cast: list[Character], sample: dict[str, Any]
) -> tuple[Tie, ...]:
    """Stores a sample's pages, with its entries dated back from today, and returns its ties."""
    pages = []
    for plain in sample["pages"]:
        if "picture" in plain:
            plain["text"] += f"\n\n{marks.picture_mark(_stored_picture(write, plain.pop('picture')))}"
        date = journal.today() - timedelta(days=plain["days_ago"]) if "days_ago" in plain else None
        pages.append(replace(journal.from_plain(plain | {"campaign_id": campaign.id}), date=date))
    targets = [Target(each.id, each.name, "character") for each in cast]
    linked = Directory([*targets, *(Target(each.id, each.name, "page") for each in pages)]).for_storing
    for page in pages:
        events = tuple(with_new_id(replace(each, who=linked(each.who))) for each in page.events)
        journal.put(write, replace(page, text=linked(page.text), events=events))
    ids = {each.name: each.id for each in cast}
    return tuple(
        with_new_id(Tie(ids[source], words, ids[target])) for source, words, target in sample["ties"]
    )


def _start_with_posts(
    write: Transaction, campaign: Campaign, encounter: Encounter, cast: list[Character], thread: str
) -> None:
    """Stores a fight that has just begun, with the posts of a thread waiting in its inbox."""
    game, dice, own = write.games[encounter.game], RandomDice(1), {each.id: each for each in cast}
    combat = game.combat(Rules(game.shipped))
    entrants = tuple(
        Entrant(each.name, each.side, who.sheets[game.id], who.id, is_player=who.kind == "pc")
        if (who := own.get(each.character_id or ""))
        else Entrant(each.name, each.side, msgspec.convert(each.sheet, game.sheet_type), count=each.count)
        for each in encounter.members
    )
    scene = msgspec.convert(encounter.scene, combat.scene_type)
    record = FightRecord(combat, set_up(combat, scene, entrants, dice, Script(encounter.notes)))
    record.append(record.plan(Begin(), dice))
    players = {each.id: own[each.character_id].player for each in record.state.lineup() if each.character_id}
    fight = PostedFight(record, game.post_rules(combat), players)
    record.append(fight.step_for(fight.with_posts(read_thread(thread, fight, players).posts)))
    setup = replace(record.setup, encounter_id=encounter.id)
    fights.put(write, fights.new_row(campaign.id, game.id, encounter.name), setup, record.steps)


def _encounter(
    catalogue: Catalogue, plain: dict[str, Any], campaign: Campaign, cast: list[Character]
) -> Encounter:
    """Returns an encounter of the whole party against the foe templates that `plain` counts by name."""
    game = catalogue[campaign.games[0]]

    def copies(counts: dict[str, int]) -> tuple[Entrant, ...]:
        return tuple(
            Entrant(each.name, "Foes", each.sheets[game.id], None, each.portrait_id, counts[each.name])
            for each in cast
            if each.name in counts
        )

    scene = replace(game.tactics(Rules(game.shipped)).plain_scene(), **plain.get("scene", {}))
    party = [Entrant(each.name, "Party", None, each.id) for each in cast if each.kind == "pc"]
    reminders = tuple(Reminder(**each) for each in plain.get("reminders", ()))
    waves = tuple(Wave(each["round"], copies(each["foes"])) for each in plain.get("waves", ()))
    script = Script(plain["notes"], reminders, waves)
    return encounters.prepare(plain["name"], game.id, scene, (*party, *copies(plain["foes"])), script)


def _resolve(plain: Any, content: object) -> Any:
    """Fills in paths into the shipped pack, such as "@roles/Chef" or "@classes/Adept/features/0"."""
    if isinstance(plain, dict):
        return {key: _resolve(value, content) for key, value in plain.items()}
    if isinstance(plain, list):
        return [_resolve(value, content) for value in plain]
    if isinstance(plain, str) and plain.startswith("@"):
        found: Any = content
        for step in plain[1:].split("/"):
            if isinstance(found, tuple):
                found = found[int(step)] if step.isdecimal() else find(found, step)
            else:
                found = getattr(found, step)
        return msgspec.to_builtins(found)
    return plain
