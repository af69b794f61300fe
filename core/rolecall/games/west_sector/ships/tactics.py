"""How a space battle is played in a forecast."""

from collections.abc import Iterable, Sequence

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.combat.tactics import WestSectorTactics
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import crew, description, legality
from rolecall.games.west_sector.ships.actions import Boost, Fire
from rolecall.games.west_sector.ships.rules import ShipCombat
from rolecall.games.west_sector.ships.shipyard import ship_of


class ShipTactics(WestSectorTactics):
    statement = WestSectorTactics.statement + (
        " In space, guns fire and worn shields are boosted, and a ship is lost with its Ship die."
    )

    combat: ShipCombat

    def suited_to(self, sheets: Iterable[Sheet]) -> WestSectorTactics:
        if any(each.ship for each in sheets):
            return self
        return WestSectorTactics(WestSectorCombat(self.combat.content))

    def strength(self, combatant: Fighter) -> int:
        sheet = combatant.sheet
        return description.health(sheet.ship).now if sheet.ship else sheet.hp

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        if actor.status.space is None:
            return super().choose(state, actor, dice)
        ship = ship_of(crew.vessel(state, actor).sheet)
        is_worn = 0 < ship.shield_die < ship.entry.shield_die
        if is_worn and not legality.forbidden(state, boost := Boost(who=actor.id), actor.id):
            return (boost,)
        foes = crew.enemy_ships(state, actor)
        if not foes or legality.forbidden(state, Fire(who=actor.id, target=foes[0].id), actor.id):
            return (EndTurn(),)
        return (Fire(who=actor.id, target=self.target(actor, foes, dice).id),)
