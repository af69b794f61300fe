"""How forms, paired pistols, Careful Aim and duels are posted."""

from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.gamekit.posts.rules import PostMove, chosen, kind_of
from rolecall.games.west_sector.combat.actions import STYLES, Exchange, Style, TakeAim, TakeForm
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.combat.techniques import aim, forms
from rolecall.games.west_sector.content import WEIGHTS
from rolecall.games.west_sector.proficiency import lightsaber, off_hands
from rolecall.games.west_sector.sheet import Weapon
from rolecall.structs import replace

_AIMING = ("careful aim", "carefully aim", "keep aiming", "keeps aiming")
_PAIRING = ("both pistols", "two pistols", "both blasters", "off hand", "off-hand")


def moves(state: State, who: Fighter) -> list[PostMove]:
    """Returns their main moves. Outside a fight, anyone with a lightsaber may be writing for a duel."""
    known = forms.available(who)
    may_duel = who.status.duel or (len(state.combatants) == 1 and lightsaber(who.sheet))
    return [
        *(
            PostMove(f"duel:{style}", f"Duel with {style}", needs=(style,), rank=3)
            for style in STYLES
            if may_duel
        ),
        *(
            PostMove(
                f"aim:{each.name}", f"Take Careful Aim with {each.name}", "foe", _AIMING, (each.name,), rank=3
            )
            for each in who.sheet.weapons
            if not aim.unsuited(who, each.name)
        ),
        *(
            PostMove(f"form:{each.name}", f"Switch to {each.name}", needs=_switching(each.name), rank=3)
            for each in known
            if len(known) > 1
        ),
    ]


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


def action(who: Fighter, plan: Plan) -> Action | None:
    """Returns the action for one of `moves`, or None for any other move."""
    match kind_of(plan.move):
        case "duel", _:
            return Exchange(who=who.id, style=_style(plan), end_turn=True)
        case "aim", weapon:
            return TakeAim(who=who.id, target=plan.target, weapon=weapon, end_turn=True)
        case "form", form:
            return TakeForm(who=who.id, form=form, end_turn=True)
    return None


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
