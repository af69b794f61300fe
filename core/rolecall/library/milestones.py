"""Advances a campaign to its next mission or day."""

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice, RandomDice
from rolecall.gamekit.game import AnyGame, Milestone
from rolecall.library import campaigns, characters, roster
from rolecall.library.library import Library
from rolecall.structs import replace


def _affected_ids(library: Library, campaign_id: str, game: AnyGame) -> list[str]:
    return [row.id for row in roster.rows(library, campaign_id) if game.id in row.games]


def preview(
    library: Library, campaign_id: str, game: AnyGame, milestone: Milestone
) -> list[tuple[str, list[str]]]:
    """Returns the name of each character that the milestone would change, with the changes."""
    everyone = characters.get_many(library, _affected_ids(library, campaign_id, game))
    found = []
    for each in everyone:
        old = each.sheets[game.id]
        changes = game.changes(old, new) if (new := milestone.passes(old)) != old else []
        if changes := [*filter(None, [milestone.owed(old)]), *changes]:
            found.append((each.name, changes))
    return found


def owes_rolls(library: Library, campaign_id: str, game: AnyGame, milestone: Milestone) -> bool:
    """Whether anyone has a roll to make before the milestone passes."""
    ids = _affected_ids(library, campaign_id, game) if milestone.first else []
    return any(milestone.owed(each.sheets[game.id]) for each in characters.get_many(library, ids))


def advance(
    library: Library, campaign_id: str, game: AnyGame, milestone: Milestone, dice: Dice | None = None
) -> list[tuple[str, Result]]:
    """Counts the milestone in the campaign, and applies it to every character of that game.

    Any roll that someone owes is made first. Returns the name and result of each who rolled.
    """
    ids, dice = _affected_ids(library, campaign_id, game), dice or RandomDice()
    with library.write(milestone.verb) as write:
        campaign, before = campaigns.load(write, campaign_id), characters.load(write.connection, ids)
        after, rolled = [], []
        for each in before:
            sheet = each.sheets[game.id]
            if milestone.first and milestone.owed(sheet):
                sheet, result = milestone.first.roll(each.name, sheet, dice)
                rolled.append((each.name, result))
            after.append(each.with_sheet(game.id, milestone.passes(sheet)))
        campaigns.put(
            write,
            replace(campaign, options=campaign.options | {milestone.key: milestone.number(campaign) + 1}),
        )
        characters.put(write, after, before)
    return rolled
