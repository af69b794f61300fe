"""How two versions of a character, campaign, pack or journal page differ."""

from collections import Counter

from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.house_rules import ODDS
from rolecall.gamekit.outline.changes import compare
from rolecall.journal import links
from rolecall.journal.pages import PAGE_KINDS, Page, date_in_words
from rolecall.model import KINDS, STATES, Campaign, Character, Encounter, Section
from rolecall.packs.layers import Pack
from rolecall.structs import differences
from rolecall.text import counted, listed


def character_changes(catalogue: Catalogue, old: Character, new: Character) -> list[str]:
    """Returns a line for each difference between two versions of a character, apart from the campaign."""
    lines = compare(_outline(old), _outline(new))
    for game_id in old.sheets | new.sheets:
        game, before, after = catalogue[game_id], old.sheets.get(game_id), new.sheets.get(game_id)
        if before is None or after is None:
            lines.append(f"{'Gains' if before is None else 'Loses'} a {game.title} sheet")
        elif before != after:
            lines += game.changes(before, after) or [f"Details of the {game.title} sheet differ"]
    if old.portrait_id != new.portrait_id:
        lines.append("The portrait differs" if new.portrait_id else "Loses the portrait")
    lines += _text_changes("Notes", old.notes, new.notes)
    return lines + _text_changes("GM's notes", old.gm_notes, new.gm_notes)


def campaign_changes(catalogue: Catalogue, old: Campaign, new: Campaign) -> list[str]:
    """Returns a line for each difference between two versions of a campaign."""
    lines = compare(_settings(catalogue, old, new), _settings(catalogue, new, old))
    if gained := len(set(new.packs) - set(old.packs)):
        lines.append(f"Uses {counted(gained, 'more pack')}")
    if lost := len(set(old.packs) - set(new.packs)):
        lines.append(f"Stops using {counted(lost, 'pack')}")
    if old.packs != new.packs and not (gained or lost):
        lines.append("The packs are in another order")
    was, now = ({each.id: each for each in campaign.encounters} for campaign in (old, new))
    for key, encounter in (was | now).items():
        if key in was and key in now:
            lines += [f"{encounter.name}: {line}" for line in _encounter_changes(was[key], encounter)]
        else:
            lines.append(f"{'Gains' if key in now else 'Loses'} the encounter {encounter.name}")
    lines += _purse_changes(old, new) + _stash_changes(old, new)
    lines += _list_changes("the tie", *([f"“{tie.words}”" for tie in each.ties] for each in (old, new)))
    return lines + _text_changes("Notes", old.notes, new.notes)


def page_changes(old: Page, new: Page) -> list[str]:
    """Returns a line for each difference between two versions of a journal's page."""

    def outline(page: Page) -> list[Section]:
        date = date_in_words(page.date) if page.date else ""
        readers = "the GM alone" if page.gm_only else "everyone"
        lines = ("Name", page.name), ("Kind", PAGE_KINDS[page.kind]), ("Date", date), ("For", readers)
        return [Section("", lines)]

    told = (
        [event.name + (" (GM only)" if event.gm_only else "") for event in each.events] for each in (old, new)
    )
    lines = compare(outline(old), outline(new)) + _list_changes("the event:", *told)
    return lines + _text_changes("The words", old.text, new.text)


def pack_changes(old: Pack, new: Pack) -> list[str]:
    """Returns a line for each difference between two versions of a pack."""
    lines = [f"Name: {old.name} → {new.name}"] if old.name != new.name else []
    if old.replaces != new.replaces:
        lines.append(f"Replaces the shipped {listed(new.replaces)}" if new.replaces else "Replaces no table")
    for table in differences(old.content, new.content) if old.game == new.game else ():
        was, now = ({each.name: each for each in pack.entries(table)} for pack in (old, new))
        for name, entry in (was | now).items():
            if name not in was or name not in now:
                lines.append(f"{'Gains' if name in now else 'Loses'} {name} ({table})")
            elif fields := differences(was[name], entry):
                lines.append(f"{name} ({table}): new {listed(each.replace('_', ' ') for each in fields)}")
    return lines


def _purse_changes(old: Campaign, new: Campaign) -> list[str]:
    currencies = dict.fromkeys(each.name for each in (*old.purse, *new.purse))
    balances = ((name, old.in_purse(name), new.in_purse(name)) for name in currencies)
    return [f"{name} in the purse: {was:,} → {now:,}" for name, was, now in balances if was != now]


def _stash_changes(old: Campaign, new: Campaign) -> list[str]:
    was, now = Counter[str](), Counter[str]()
    for counts, campaign in ((was, old), (now, new)):
        for each in campaign.stash:
            counts[each.name] += max(0, each.count)
    changed = (name for name in dict.fromkeys([*was, *now]) if was[name] != now[name])
    lines = [f"{name} in the stash: {was[name]:,} → {now[name]:,}" for name in changed]
    return lines or (["Details of the stash differ"] if old.stash != new.stash else [])


def _list_changes(noun: str, old: list[str], new: list[str]) -> list[str]:
    lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
    lines = [f"Loses {noun} {each}" for each in lost.elements()]
    return lines + [f"Gains {noun} {each}" for each in gained.elements()]


def _text_changes(title: str, old: str, new: str) -> list[str]:
    if old == new:
        return []
    was, now = (dict.fromkeys(filter(str.strip, links.plain(text).splitlines())) for text in (old, new))
    lost = [f"{title} lose: {line}" for line in was if line not in now]
    return lost + [f"{title} gain: {line}" for line in now if line not in was] or [f"{title}: new layout"]


def _settings(catalogue: Catalogue, campaign: Campaign, other: Campaign) -> list[Section]:
    """Describes a campaign's rules. It mentions each option and entry that either campaign sets."""
    lines = [("Name", campaign.name), ("Games", "; ".join(catalogue[key].title for key in campaign.games))]
    options = {each.key: each for each in (ODDS, *(o for game in catalogue.among(()) for o in game.options))}
    counts = {each.key: each.title for game in catalogue.among(()) for each in game.milestones}
    for key in sorted(campaign.options | other.options):
        value = campaign.options.get(key)
        if option := options.get(key):
            words = "the default" if value is None else option.choices.get(str(value), str(value))
            lines.append((option.title, words))
        else:
            lines.append((counts.get(key, key), str(value or 1)))
    for key in sorted(campaign.access | other.access):
        lines.append((key.split("/", 2)[-1], campaign.access.get(key, "as the pack has it")))
    return [Section("", tuple(lines))]


def _encounter_changes(old: Encounter, new: Encounter) -> list[str]:
    def outline(encounter: Encounter) -> list[Section]:
        members = (
            (each.name, f"×{each.count}, {each.side}" + (f", in round {each.round}" if each.round else ""))
            for each in encounter.members
        )
        reminders = ((f"the reminder “{each.text}”", f"round {each.round}") for each in encounter.reminders)
        return [Section("", (("Name", encounter.name),)), Section("Members", (*members, *reminders))]

    lines = compare(outline(old), outline(new)) + _text_changes("Notes", old.notes, new.notes)
    return lines or (["Its scene or sheets differ"] if old != new else [])


def _outline(character: Character) -> list[Section]:
    who = (
        ("Name", character.name),
        ("Player", character.player),
        ("Kind", KINDS[character.kind]),
        ("State", STATES[character.state]),
        ("Tags", "; ".join(character.tags)),
        (
            "Known to the players",
            ": ".join(filter(None, (met.name, met.line))) if (met := character.met) else "",
        ),
        ("Approved", "; ".join(character.approved)),
    )
    counters = tuple(
        (each.name, f"{each.value}/{each.most}" if each.most else str(each.value))
        for each in character.counters
    )
    return [Section("", who), Section("Counters", counters)]
