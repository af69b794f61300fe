"""Converts actors of Foundry VTT's `risus` system to labels and values for the Roles parser."""

from rolecall.gamekit.parsing.parser import FoundryActor
from rolecall.gamekit.parsing.tokens import Phrase, shortened
from rolecall.games.roles.text.rating_parser import parse_rating

ITEM_TYPES = ("cliche", "gear")


def fields(actor: FoundryActor) -> list[tuple[str, str]] | None:
    """Returns a "Role" field for each of the actor's clichés, or None if it is from another system."""
    if "pump.value" not in actor.payload and all(item.type != "cliche" for item in actor.items):
        return None
    for each in (actor, *actor.items):
        each.payload = {
            path: value for path, value in each.payload.items() if not path.startswith(("version", "pump"))
        }
    found = []
    for item in actor.take("cliche"):
        dice = item.payload.pop("dice", "") or item.payload.pop("dice.value", "")
        if dice in ("", "0"):
            item.taken = False
            actor.doubts.append(f"{shortened(item.name)} has no dice, so it is only a note.")
        else:
            note = item.payload.pop("description", "") or item.payload.pop("description.value", "")
            found.append(("Role", str(Phrase(item.name, 1, (str(parse_rating(dice)),), note))))
    return found
