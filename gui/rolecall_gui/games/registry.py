"""The list of games' widgets."""

from rolecall_gui.games import encounter_critical, roles, west_sector

GAME_UIS = {ui.game_id: ui for ui in (roles.UI, west_sector.UI, encounter_critical.UI)}
