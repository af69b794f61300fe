"""Exact chances. A fumble counts only where the campaign always counts them, as it does in play."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from rolecall.dice import totals
from rolecall.games.encounter_critical.checks import TriedSkill, chance_of
from rolecall.games.encounter_critical.combat.feats import Feat, table_row
from rolecall.games.encounter_critical.combat.state import Fighter, in_hand, next_feat
from rolecall.games.encounter_critical.content import SAVE, AttackProfile
from rolecall.games.encounter_critical.figures import figure
from rolecall.games.encounter_critical.sheet import Sheet


class GrappleOdds(Struct, frozen=True):
    """The rows of the table, as the one who rolls sees them. They add up to 1."""

    no_grapple: float = 0
    great: float = 0
    wins: float = 0
    lower: float = 0
    even: float = 0
    both_great: float = 0
    both_fail: float = 0
    foe_lower: float = 0
    foe_wins: float = 0
    foe_great: float = 0


def check_chance(sheet: Sheet, abilities: Iterable[TriedSkill], criticals: str) -> float:
    """Returns the chance that all of the abilities succeed."""
    chance, most = 1.0, 98 if criticals == "always" else 100
    for ability in abilities:
        chance *= min(max(chance_of(sheet, ability).value, 0), most) / 100
    return chance


def damage_odds(sheet: Sheet, attack: AttackProfile, saved: float = 0.0) -> dict[int, float]:
    """Returns the chance of each amount of damage from one hit. `saved` is the chance of halving it."""
    modifier = figure(sheet, attack.damage_figure).value
    found: dict[int, float] = {}
    for rolled, chance in totals.distribution(attack.dice).items():
        full = max(1, rolled + modifier)
        for damage, share in ((full, 1 - saved), (full // 2, saved)):
            if share:
                found[damage] = found.get(damage, 0.0) + chance * share
    return found


def save_chance(fighter: Fighter, criticals: str, modifier: int = 0) -> float:
    """Returns the chance of saving against the next damage, which a posted save has already settled."""
    if (save := fighter.status.save) and not save.spent:
        return float(save.made)
    return check_chance(fighter.sheet, [TriedSkill(SAVE, modifier)], criticals)


def posting_chance(fighter: Fighter, modifier: int, combined: Iterable[TriedSkill], criticals: str) -> float:
    """Returns the chance that the round's save succeeds, along with whatever is combined with it."""
    save = fighter.status.save
    saves = float(save.made) if save else check_chance(fighter.sheet, [TriedSkill(SAVE, modifier)], criticals)
    return saves * check_chance(fighter.sheet, combined, criticals)


def expected_damage(
    fighter: Fighter, attack: AttackProfile, target: Fighter, criticals: str, modifier: int | None = 0
) -> float:
    """Returns the mean damage of one attack, counting misses and saves but no redirect.

    With no `modifier`, the attack hits automatically.
    """
    spread = damage_odds(fighter.sheet, attack, save_chance(target, criticals))
    hit = check_chance(
        fighter.sheet, [] if modifier is None else [TriedSkill(attack.skill, modifier)], criticals
    )
    return hit * sum(damage * chance for damage, chance in spread.items())


def best_attack(fighter: Fighter, target: Fighter, criticals: str) -> AttackProfile | None:
    """Returns the attack in hand with the most expected damage, if they have any."""
    return max(
        in_hand(fighter), key=lambda each: expected_damage(fighter, each, target, criticals), default=None
    )


def oppose_odds(
    fighter: Fighter, foe: Fighter, criticals: str, modifier: int = 0, foe_modifier: int = 0
) -> GrappleOdds:
    return GrappleOdds(**_rows(_feats(fighter, modifier, criticals), _feats(foe, foe_modifier, criticals), 1))


def grab_odds(
    fighter: Fighter,
    attack: AttackProfile,
    foe: Fighter,
    criticals: str,
    modifier: int = 0,
    feat_modifier: int = 0,
    foe_modifier: int = 0,
) -> GrappleOdds:
    """Returns the odds of starting a grapple, ignoring that the grab's damage may fell the foe."""
    hit = check_chance(fighter.sheet, [TriedSkill(attack.skill, modifier)], criticals)
    ours = _feats(fighter, feat_modifier, criticals)
    made = Counter({feat: faces for feat, faces in ours.items() if feat.grade != "failed"})
    rows = _rows(made, _feats(foe, foe_modifier, criticals), hit)
    return GrappleOdds(no_grapple=1 - hit * made.total() / 100, **rows)


def _feats(fighter: Fighter, modifier: int, criticals: str) -> Counter[Feat]:
    """Returns how many faces give each Feat. Only Lesser Feats keep their roll, to be compared."""
    chances = next_feat(fighter, modifier)
    feats = [
        Feat("failed", 0) if f >= 99 and criticals == "always" else chances.read(f) for f in range(1, 101)
    ]
    return Counter(feat if feat.grade == "lesser" else Feat(feat.grade, 0) for feat in feats)


def _rows(ours: Counter[Feat], theirs: Counter[Feat], scale: float) -> dict[str, float]:
    pairs: Counter[str] = Counter()
    for feat, faces in ours.items():
        for against, their_faces in theirs.items():
            stands = table_row(feat, against)
            pairs[f"foe {table_row(against, feat)}" if stands == "beaten" else stands] += faces * their_faces
    for side in ("", "foe "):  # the odds show a winning Great Feat as one row, whatever it beat
        pairs[f"{side}great"] += pairs.pop(f"{side}great over lesser", 0)
    return {row.replace(" ", "_"): scale * count / 10_000 for row, count in pairs.items()}
