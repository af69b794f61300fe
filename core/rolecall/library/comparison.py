"""How two versions of a character differ."""

from rolecall.gamekit.game import compare
from rolecall.games.registry import GAMES
from rolecall.model import KINDS, STATES, Character, Section


def character_changes(old: Character, new: Character) -> list[str]:
    """Returns a line for each difference between two versions of a character, apart from the campaign."""
    lines = compare(_outline(old), _outline(new))
    for game_id in old.sheets | new.sheets:
        game, before, after = GAMES[game_id], old.sheets.get(game_id), new.sheets.get(game_id)
        if before is None or after is None:
            lines.append(f"{'Gains' if before is None else 'Loses'} a {game.title} sheet")
        elif before != after:
            lines += game.changes(before, after) or [f"Details of the {game.title} sheet differ"]
    if old.portrait_id != new.portrait_id:
        lines.append("The portrait differs" if new.portrait_id else "Loses the portrait")
    if old.notes != new.notes:
        was, now = old.notes.splitlines(), new.notes.splitlines()
        edits = [f"Notes lose: {line}" for line in was if line not in now]
        lines += edits + [f"Notes gain: {line}" for line in now if line not in was] or ["The notes differ"]
    return lines


def _outline(character: Character) -> list[Section]:
    who = (
        ("Name", character.name),
        ("Player", character.player),
        ("Kind", KINDS[character.kind]),
        ("State", STATES[character.state]),
        ("Tags", "; ".join(character.tags)),
        ("Approved", "; ".join(character.approved)),
    )
    counters = tuple(
        (each.name, f"{each.value}/{each.most}" if each.most else str(each.value))
        for each in character.counters
    )
    return [Section("", who), Section("Counters", counters)]
