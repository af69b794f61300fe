"""What a space battle keeps track of."""

from msgspec import Struct

from rolecall.games.west_sector.ships.sheet import Post


class SpaceStatus(Struct, frozen=True, omit_defaults=True):
    """The status of a ship in a space battle, or of someone aboard one."""

    # Of someone aboard.
    aboard: int = 0  # their ship's id
    post: Post = "Passenger"
    boosted: bool = False  # they fire with Advantage this turn
    operated: bool = False  # a lone pilot has taken the first of their two actions

    # Of a ship.
    shots: int = 0  # attacks made this turn
    evading: int = 0  # the round in which it began to
    fleeing: int = 0  # the round of a first pass at Flee
    lined_up: bool = False
    repaired: bool = False
    wrecked: bool = False
