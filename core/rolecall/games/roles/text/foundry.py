"""Converts actors of Foundry VTT's `risus` system to labels and values for the Roles parser."""

from rolecall.gamekit.parsing.parser import FoundryActor
from rolecall.gamekit.parsing.tokens import Phrase
from rolecall.games.roles.text.rating_parser import parse_rating


def fields(actor: FoundryActor) -> list[tuple[str, str]] | None:
    """Returns a "Role" field for each of the actor's clichés, or None if it has none."""
    found = []
    for item in actor.take("cliche"):
        dice = parse_rating(item.payload.pop("dice", ""))
        note = item.payload.pop("description", "")
        found.append(("Role", str(Phrase(item.name, 1, (str(dice),), note))))
    return found or None
