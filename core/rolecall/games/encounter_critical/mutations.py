"""Rolling on the mutation charts."""

from rolecall.dice.rolling import Die, Roll
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.games.encounter_critical.content import Content
from rolecall.games.encounter_critical.sheet import Mutated, Sheet
from rolecall.structs import replace
from rolecall.text import fold

MAX_MUTATIONS = 3


def rolls_left(sheet: Sheet) -> int:
    """Returns how many more mutations can be rolled without a grant from the JM."""
    return max(0, MAX_MUTATIONS - sum(not each.granted for each in sheet.mutations))


def mutate(sheet: Sheet, content: Content, dice: Dice, granted: bool) -> tuple[Sheet, list[Roll]]:
    """Adds one mutation, and returns every roll that it took."""
    if not granted and not rolls_left(sheet):
        raise RuleError(f"More than {MAX_MUTATIONS} mutations takes the JM's grant.")
    rolls: list[Roll] = []
    chart, chart_roll = "core", 0
    others = list(
        dict.fromkeys(each.chart for each in content.mutations if each.low and each.chart != "core")
    )
    if sheet.expanded and others:
        (chart_roll,) = dice.roll(1, 6, "Which mutation chart (1–3 core, 4–6 expanded)")
        thrown = [Die(6, chart_roll)]
        if chart_roll > 3 and len(others) > 1:
            key = ", ".join(f"{face} {name}" for face, name in enumerate(others, 1))
            thrown.append(Die(len(others), dice.roll(1, len(others), f"Which other chart ({key})")[0]))
        if chart_roll > 3:
            chart = others[thrown[-1].face - 1 if len(others) > 1 else 0]
        rolls.append(Roll("Which chart", tuple(thrown), chart_roll, f"The {chart} chart"))
    held = {fold(each.name) for each in sheet.mutations}
    # Where ranges overlap, a mutation from the user's pack wins over a stand-in.
    faces = {
        face: entry
        for entry in sorted(content.mutations, key=lambda entry: not entry.stand_in)
        if entry.chart == chart
        for face in range(max(1, entry.low), min(100, entry.high) + 1)
    }
    available = {face: entry for face, entry in faces.items() if fold(entry.name) not in held}
    if not available:
        raise RuleError(f"The {chart} chart has no mutation left to roll.")
    why = label = f"Mutation, on the {chart} chart"
    while True:
        (face,) = dice.roll(1, 100, why)
        entry = available.get(face)
        rolls.append(Roll(label, (Die(100, face),), face, entry.name if entry else "Nothing new: roll again"))
        if entry:
            mutated = Mutated(entry, face, chart_roll, granted)
            return replace(sheet, mutations=(*sheet.mutations, mutated)), rolls
        why = f"{label}, again for a repeat"
