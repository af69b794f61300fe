"""Everything that the window needs from this game, apart from its sheet."""

from rolecall_gui.games.base import GameUi
from rolecall_gui.games.encounter_critical.combat.setup import (
    EncounterCriticalFoeForm,
    EncounterCriticalSceneEditor,
)
from rolecall_gui.games.encounter_critical.paper import paper
from rolecall_gui.games.encounter_critical.wizard.pages import EncounterCriticalBuilder

UI = GameUi(
    paper,
    EncounterCriticalBuilder,
    EncounterCriticalSceneEditor,
    EncounterCriticalFoeForm,
)
