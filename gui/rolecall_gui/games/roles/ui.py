"""Everything that the window needs from this game, apart from its sheet."""

from rolecall_gui.games.base import GameUi
from rolecall_gui.games.roles.combat.setup import RolesAftermath, RolesFoeForm, RolesSceneEditor
from rolecall_gui.games.roles.paper import paper
from rolecall_gui.games.roles.wizard.pages import RolesBuilder

UI = GameUi(paper, RolesBuilder, RolesSceneEditor, RolesFoeForm, aftermath=RolesAftermath)
