"""Encounter Critical, in the window."""

from rolecall_gui.games.base import GameUi
from rolecall_gui.games.encounter_critical.fight_forms import CriticalFoeForm, CriticalSceneEditor
from rolecall_gui.games.encounter_critical.panel import RoundPanel
from rolecall_gui.games.encounter_critical.paper import paper
from rolecall_gui.games.encounter_critical.sheet import CriticalSheet
from rolecall_gui.games.encounter_critical.wizard import CriticalBuilder

UI = GameUi(
    "encounter-critical",
    CriticalBuilder,
    CriticalSheet,
    CriticalSceneEditor,
    CriticalFoeForm,
    RoundPanel,
    paper,
)
