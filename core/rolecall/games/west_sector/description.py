"""A few words on an effect, a weapon's hit or a feature, wherever one is shown."""

from rolecall.gamekit.conditions import duration_words
from rolecall.games.west_sector.content import Content, WeaponEntry
from rolecall.games.west_sector.sheet import Effect, Feature, Sheet, inflicted


def ending(effect: Effect, sheet: Sheet, fresh: bool = False) -> str:
    """Returns when an effect ends, in a few words. A `fresh` one was applied during its bearer's turn."""
    if effect.test and sheet.is_character:
        return f"until {effect.test} test" + (" (Action)" if effect.costs_action else "")
    if effect.test:
        return f"until a failed {effect.test} test"
    return "through next turn" if fresh and effect.turns == 1 else duration_words(effect.turns)


def on_a_hit(entry: WeaponEntry, content: Content) -> str:
    """Returns what a hit with the weapon leaves, in a few words, or ""."""
    if (effect := inflicted(entry, content)) is None:
        return ""
    return f"{effect.name} until {effect.test} test" if effect.test else f"{effect.name} for 1 turn"


def feature_state(feature: Feature) -> str:
    if feature.entry.extra_attack_die:
        return f"d{feature.left}" if feature.left else "spent"
    return f"{feature.left}/{feature.entry.uses}" if feature.entry.uses else ""
