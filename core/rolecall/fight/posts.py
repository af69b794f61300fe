"""Players' posts, as a fight keeps them until their round is resolved. These structs are stored."""

import re

from msgspec import Struct

# The kinds of the log's lines about a roll that was not posted, and about following a standing order.
ROLLED_FOR, NO_POST = "rolled for", "no post"
MOVE = "move"  # among a post's secrets, its main action, whichever that is. Any other is the key of an extra

# A match only makes a post wait for the GM. No prose is published for the lack of one.
_PRIVATE = re.compile(
    r"(?i)\|\||\b(?:[gjd]m|(?<![0-9] )pm|ref|referee|judge|private\w*|secret\w*|whisper\w*|spoiler\w*|sblock"
    r"|confidential|eyes only|(?:don.?t|not) tell|the others|other players)\b"
)
_QUOTE_TAG = re.compile(r"(?i)\[quote[= ][^\]\n]{0,200}\]")  # to quote the GM is no sign


class PostedRoll(Struct, frozen=True, omit_defaults=True):
    """A roll as someone posted it. What the text did not give is left empty.

    `purpose` is what it will be used for, or "" for nothing. `doubt` says why it can't be right as it stands.
    """

    total: int
    label: str = ""
    dice: str = ""
    faces: tuple[int, ...] = ()
    who: str = ""
    purpose: str = ""
    doubt: str = ""
    secret: bool = False
    # Where the post gave no dice: its purpose when it was read, and those dice.
    meant_for: tuple[str, ...] = ()


class Plan(Struct, frozen=True, omit_defaults=True):
    """What someone means to do in a round. `move` and `extras` are keys that their game gives.

    `detail` is whatever the game lets them put in their own words, such as a manoeuvre.
    """

    move: str = ""
    target: int = 0
    extras: tuple[str, ...] = ()
    detail: str = ""


class Post(Struct, frozen=True, omit_defaults=True):
    """One player's post for a round. `who` is 0 while nobody knows whose it is.

    `text` is the post as it was pasted, and `doubts` are what its reader was unsure of. The report repeats
    its prose only if that is `shared`. `secrets` are the keys of its plan that the report leaves out, or None
    until the GM has said.
    """

    who: int = 0
    plan: Plan = Plan()
    rolls: tuple[PostedRoll, ...] = ()
    prose: str = ""
    text: str = ""
    author: str = ""
    doubts: tuple[str, ...] = ()
    shared: bool = False
    secrets: tuple[str, ...] | None = None

    @property
    def may_be_private(self) -> bool:
        """Whether the post shows any sign of a part that is meant for the GM alone."""
        return bool(_PRIVATE.search(_QUOTE_TAG.sub("", self.text)))


class Inbox(Struct, frozen=True, omit_defaults=True):
    """The posts for one round, and what lasts from round to round.

    `orders` are the standing orders, by combatant. `authors` has whom each forum name posts for.
    """

    round: int = 0
    posts: tuple[Post, ...] = ()
    orders: dict[int, Plan] = {}
    authors: dict[str, int] = {}

    def post_of(self, who: int) -> Post | None:
        return next((post for post in self.posts if post.who == who), None)
