"""Advances a campaign to its next mission or day."""

from rolecall.gamekit.game import AnyGame, Milestone
from rolecall.library import campaigns, characters, roster
from rolecall.library.library import Library
from rolecall.model import Character
from rolecall.structs import replace


def _affected_ids(library: Library, campaign_id: str, game: AnyGame) -> list[str]:
    return [row.id for row in roster.rows(library, campaign_id) if game.id in row.games]


def _after_milestone(character: Character, game: AnyGame, milestone: Milestone) -> Character:
    return character.with_sheet(game.id, milestone.passes(character.sheets[game.id]))


def preview(
    library: Library, campaign_id: str, game: AnyGame, milestone: Milestone
) -> list[tuple[str, list[str]]]:
    """Returns the name of each character that the milestone would change, with the changes."""
    everyone = characters.get_many(library, _affected_ids(library, campaign_id, game))
    sheets = ((each.name, each.sheets[game.id]) for each in everyone)
    return [(name, game.changes(old, new)) for name, old in sheets if (new := milestone.passes(old)) != old]


def advance(library: Library, campaign_id: str, game: AnyGame, milestone: Milestone) -> None:
    """Counts the milestone in the campaign, and applies it to every character of that game."""
    ids = _affected_ids(library, campaign_id, game)
    with library.write(milestone.verb) as write:
        campaign, before = campaigns.load(write, campaign_id), characters.load(write.connection, ids)
        campaigns.put(
            write,
            replace(campaign, options=campaign.options | {milestone.key: milestone.number(campaign) + 1}),
        )
        characters.put(write, [_after_milestone(each, game, milestone) for each in before], before)
