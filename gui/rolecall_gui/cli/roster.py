"""The generate and list commands."""

import json
from argparse import Namespace
from pathlib import Path

import msgspec

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.games.registry import SHIPPED
from rolecall.library import campaigns, characters, generation, roster
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.model import KINDS, Campaign
from rolecall.text import counted, matches, one_line
from rolecall_gui.cli.check import open_library


def run(path: Path, arguments: Namespace) -> None:
    """Opens the library and runs `generate` or `list`."""
    if arguments.command == "list" and arguments.campaign is not None and not path.exists():
        raise campaigns.not_found_error(arguments.campaign)  # before opening, which would create the library
    if arguments.command == "generate" and not path.exists():
        SHIPPED.named(arguments.game)  # likewise
    with open_library(path, writes=arguments.command == "generate") as library:
        {"generate": _generate, "list": _list}[arguments.command](library, arguments)


def _generate(library: Library, arguments: Namespace) -> None:
    game = library.games.named(arguments.game)
    if arguments.level > 1 and not game.has_levels:
        raise RolecallError(f"{game.title} has no levels, so leave out --level.")
    name = one_line(arguments.campaign or game.title)
    campaign = campaigns.named(library, name) or Campaign(name=name, games=(game.id,))
    rules = {game.id: campaigns.rules(library, campaign, game.id)}
    taken = [row.name for row in roster.rows(library, campaign.id)]
    new = generation.generate(
        library.games,
        campaign.id,
        rules,
        "pc",
        arguments.count,
        RandomDice(arguments.seed),
        taken,
        arguments.level,
    )
    added = characters.add(library, campaign, list(new))
    for character in added:
        print(f"{character.name}: {game.headline(character.sheets[game.id])}")
    print(f"Added {counted(len(added), 'character')} to {campaign.name}.")


def _list(library: Library, arguments: Namespace) -> None:
    entries = []
    for campaign in campaigns.named_or_all(library, arguments.campaign):
        rows = roster.rows(library, campaign.id)
        if arguments.search:
            texts = roster.search_texts(library, [row.id for row in rows])
            rows = [row for row in rows if matches(arguments.search, texts.get(row.id, row.search_text))]
        rows.sort(key=lambda row: row.sort_name)
        if arguments.json:
            found = characters.get_many(library, [row.id for row in rows])
            entries += [exporting.summary(library.games, each, campaign) for each in found]
        elif rows:
            print(campaign.name)
            for row in rows:
                state = "" if row.state == "active" else f", {row.state}"
                print(f"  {row.name} ({KINDS[row.kind]}{state}): {row.headline}")
    if arguments.json:
        print(msgspec.json.format(json.dumps(entries)))  # json would indent in Python, several times slower
