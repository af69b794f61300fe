"""Roles, in the window."""

from rolecall_gui.games.base import GameUi
from rolecall_gui.games.roles.attack import AttackPanel
from rolecall_gui.games.roles.fight_forms import RolesAftermath, RolesFoeForm, RolesSceneEditor
from rolecall_gui.games.roles.paper import paper
from rolecall_gui.games.roles.sheet import RolesSheet
from rolecall_gui.games.roles.wizard import RolesBuilder

UI = GameUi(
    "roles", RolesBuilder, RolesSheet, RolesSceneEditor, RolesFoeForm, AttackPanel, paper, RolesAftermath
)
