"""The widgets for Encounter Critical."""

from rolecall_gui.games.base import GameUi
from rolecall_gui.games.encounter_critical.combat.panel import EncounterCriticalPanel
from rolecall_gui.games.encounter_critical.combat.setup import (
    EncounterCriticalFoeForm,
    EncounterCriticalSceneEditor,
)
from rolecall_gui.games.encounter_critical.paper import paper
from rolecall_gui.games.encounter_critical.sheet.view import EncounterCriticalSheet
from rolecall_gui.games.encounter_critical.wizard.pages import EncounterCriticalBuilder

UI = GameUi(
    "encounter-critical",
    EncounterCriticalBuilder,
    EncounterCriticalSheet,
    EncounterCriticalSceneEditor,
    EncounterCriticalFoeForm,
    EncounterCriticalPanel,
    paper,
)
