"""How a forecast uses techniques: forms, paired pistols, and any duel or aim that is under way."""

from collections.abc import Callable

from rolecall.fight.actions import Action
from rolecall.games.west_sector.combat import legality
from rolecall.games.west_sector.combat.actions import Attack, Exchange, TakeAim, TakeForm
from rolecall.games.west_sector.combat.attacks import expected_damage
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.combat.techniques import aim, forms
from rolecall.games.west_sector.proficiency import off_hands
from rolecall.structs import replace


def opening(state: State, actor: Fighter, best_form: Callable[[State, Fighter], str]) -> Action | None:
    """Returns what comes before any ordinary attack: a duel's exchange, an aim's next step or a free form."""
    if actor.status.duel:
        return Exchange(who=actor.id, end_turn=True)
    if (held := actor.status.aim) and (target := state.combatants[held.target]).sheet.hp and not target.left:
        kind = Attack if held.turns >= aim.TURNS else TakeAim
        action = kind(who=actor.id, target=held.target, weapon=held.weapon, end_turn=True)
        carried = any(each.name == held.weapon for each in actor.sheet.weapons)
        if carried and not legality.forbidden(state, action, actor.id, False):
            return action
    if forms.is_free(actor) and (form := best_form(state, actor)):
        return TakeForm(who=actor.id, form=form)
    return None


def paired(state: State, attack: Attack) -> Attack:
    """Returns the attack with whichever off hand, or none, gives it the best expected damage."""
    sheet = state.combatants[attack.who].sheet
    pairs = (replace(attack, off_hand=each.name) for each in off_hands(sheet, attack.weapon))
    allowed = [each for each in pairs if not legality.forbidden(state, each, attack.who, False)]
    return max([attack, *allowed], key=lambda each: expected_damage(state, each)) if allowed else attack
