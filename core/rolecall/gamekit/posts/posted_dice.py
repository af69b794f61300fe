"""Answers the rules' rolls from the players' posts, and keeps account of what had to be rolled instead."""

from collections import defaultdict
from collections.abc import Iterable

from rolecall.dice.sources import Dice
from rolecall.dice.totals import sizes_of
from rolecall.fight.events import LogLine
from rolecall.fight.posts import ROLLED_FOR, PostedRoll
from rolecall.fight.throws import RollRequest, StepDice, Throw
from rolecall.fight.wording import TARGET_ROLL
from rolecall.gamekit.posts.fitting import fit
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall.gamekit.posts.rules import kind_of
from rolecall.structs import replace


class PostedRolls:
    """The rolls of one round's posts that have not been used yet."""

    def __init__(self, fight: PostedFight) -> None:
        self.fight = fight
        self.left: dict[tuple[int, str], list[PostedRoll]] = defaultdict(list)
        self.slots = {
            (post.who, slot.purpose): slot for post in fight.inbox.posts for slot in fight.slots(post)
        }
        for post in fight.inbox.posts:
            for roll in post.rolls:
                self.left[post.who, roll.purpose].append(roll)


class PostedDice(StepDice):
    """The dice of one step. `notes` are lines for the log, on each roll that a post did not wholly give."""

    def __init__(self, dice: Dice, posted: PostedRolls, known: Iterable[Throw] = ()) -> None:
        super().__init__(dice, known)
        self._source, self._posted = dice, posted
        self.notes: list[LogLine] = []

    def throw(self, request: RollRequest) -> Throw:
        key, known = request.key, self.known.get(request.key)
        is_new = key.name != TARGET_ROLL and not (known and request.accepts(known))
        if is_new and self._posted.fight.inbox.post_of(key.who) and (throw := self._from_post(request)):
            self.known[key] = throw
        return super().throw(request)

    def _from_post(self, request: RollRequest) -> Throw | None:
        purpose = self._posted.fight.rules.purpose(request)
        place = request.key.who, purpose
        slot = self._posted.slots.get(place)
        label = slot.label if slot else (kind_of(purpose)[1] or purpose).capitalize()
        if not (rolls := self._posted.left[place]):
            self._note(request, label, "which was not posted")
            return None
        posted = rolls.pop(0)
        noted = posted.meant_for[-1] if posted.meant_for[:1] == (purpose,) else ""
        found = fit(posted, request.dice)
        rolled_as = posted.dice or noted or (slot.dice if slot else request.dice)
        if not posted.faces and sizes_of(rolled_as) != request.sizes:  # the dice have changed since
            if (as_posted := fit(posted, rolled_as)).total is not None:
                changed = f"{label}, as {rolled_as} became {request.dice}"
                self._note(request, changed, "so the posted total no longer fits")
                return None
            if as_posted.faces:
                found = fit(replace(posted, dice=rolled_as, faces=as_posted.faces), request.dice)
        if not found.is_usable:
            self._note(request, label, f"since the posted roll does not fit {request.dice}")
            return None
        if found.total is not None:
            return replace(request.with_total(found.total), secret=posted.secret)
        if lacking := request.sizes[len(found.faces) :]:
            self._note(request, f"more dice for {label}", f"which is now {request.dice}")
        faces = (*found.faces, *(self._source.roll(1, size, label)[0] for size in lacking))
        return replace(request.with_faces(faces), secret=posted.secret)

    def _note(self, request: RollRequest, label: str, why: str) -> None:
        who = self._posted.fight.state.combatants[request.key.who]
        post = self._posted.fight.inbox.post_of(who.id)
        has_secrets = bool(post and (post.secrets or any(each.secret for each in post.rolls)))
        self.notes.append(
            LogLine(
                f"Rolecall rolled for {who.name}: {label}, {why}.",
                "ruling",
                kind=ROLLED_FOR,
                actor=who.id,
                targets=tuple(filter(None, (request.key.other,))),
                result=label,
                audience="gm" if has_secrets else "everyone",
                public=("Rolled for ", who.id, f": {label}."),
            )
        )
