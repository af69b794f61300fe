"""The two kinds of d100 roll in a fight, as the engine is given them."""

from msgspec import Struct

from rolecall.figures import Figure
from rolecall.games.encounter_critical.checks import TriedSkill, passes
from rolecall.games.encounter_critical.combat.feats import FeatChances


class SkillTest(Struct, frozen=True, cache_hash=True):
    """A percentile check. Its `chance` already holds the ability's modifier."""

    ability: TriedSkill
    chance: Figure
    criticals: str

    @property
    def dice(self) -> str:
        return "d100"

    def read(self, faces: tuple[int, ...]) -> tuple[str, int]:
        return "made" if passes(faces[0], self.chance.value, self.criticals) else "missed", faces[0]


class FeatTest(Struct, frozen=True):
    """A Feat roll, whose verdict is its grade. The same face is read against `save`."""

    chances: FeatChances
    modifier: int
    save: int

    @property
    def dice(self) -> str:
        return "d100"

    def read(self, faces: tuple[int, ...]) -> tuple[str, int]:
        return self.chances.read(faces[0]).grade, faces[0]
