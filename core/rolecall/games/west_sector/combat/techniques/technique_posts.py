"""How forms, paired pistols, Careful Aim and duels are posted."""

from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.gamekit.choices.choice import AnyChoice
from rolecall.gamekit.posts.rules import PostMove, chosen, kind_of, posted_as
from rolecall.games.west_sector.combat.actions import STYLES, Exchange, Style, TakeForm
from rolecall.games.west_sector.combat.state import Fighter
from rolecall.games.west_sector.combat.techniques import forms
from rolecall.games.west_sector.content import WEIGHTS
from rolecall.games.west_sector.proficiency import off_hands
from rolecall.games.west_sector.sheet import Weapon
from rolecall.structs import replace

_AIMING = ("careful aim", "carefully aim", "keep aiming", "keeps aiming")
_PAIRING = ("both pistols", "two pistols", "both blasters", "off hand", "off-hand")


def move(kind: str, choice: AnyChoice) -> PostMove | None:
    """Returns the move for a choice that is one of these techniques."""
    name = kind_of(choice.key)[1]
    match kind:
        case "duel":
            return posted_as(choice, (name,), rank=3)
        case "aim":
            return posted_as(choice, _AIMING, (name,), rank=3)
        case "form":
            return posted_as(choice, _switching(name), rank=3)
    return None


def extras(who: Fighter) -> list[PostMove]:
    first = forms.available(who)[1:] if forms.is_free(who) else []
    found = [
        PostMove(f"first form:{each.name}", f"Take the {each.name} form", needs=(each.name,))
        for each in first
    ]
    has_pair = any(off_hands(who.sheet, each.name) for each in who.sheet.weapons)
    return found + ([PostMove("pair", "Fire both pistols", needs=_PAIRING)] if has_pair else [])


def off_hand(who: Fighter, plan: Plan) -> Weapon | None:
    """Returns the second pistol of a plan that fires two: the lightest that is loaded."""
    others = off_hands(who.sheet, kind_of(plan.move)[1]) if "pair" in plan.extras else []
    return min(others, key=lambda each: (each.empty, WEIGHTS[each.entry.kind]), default=None)


def first_form(who: Fighter, plan: Plan) -> list[Action]:
    """Returns the action that takes a plan's free first form, if it has one."""
    is_wanted = forms.is_free(who) and kind_of(plan.move)[0] != "form"
    return [TakeForm(who=who.id, form=name) for name in chosen(plan, "first form")[:1] if is_wanted]


def with_posted_style(exchange: Exchange, plan: Plan) -> Exchange:
    """Returns a foe's exchange, with the style that the character posted for the round."""
    return replace(exchange, style=_style(plan))


def _style(plan: Plan) -> Style:
    return next((style for style in STYLES if plan.move == f"duel:{style}"), "")


def _switching(form: str) -> tuple[str, ...]:
    return tuple(f"{verb} to {form}" for verb in ("switch", "switches", "change", "changes"))
