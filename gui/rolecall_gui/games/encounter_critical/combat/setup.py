"""What an Encounter Critical fight asks before it starts."""

from rolecall.gamekit.parsing.tokens import damage
from rolecall.games.encounter_critical.combat.state import Scene
from rolecall.games.encounter_critical.content import CRITICALS, AttackProfile, Content
from rolecall.games.encounter_critical.sheet import Sheet, foe
from rolecall.packs.rules import Rules
from rolecall_gui.games.base import FoeForm, SceneEditor
from rolecall_gui.widgets.controls import DropDown, Field, Number, label
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.text import tooltip, tr


class EncounterCriticalSceneEditor(SceneEditor):
    def __init__(self, rules: Rules[Content], scene: Scene | None) -> None:
        super().__init__(rules, scene)
        notes = (
            tr("Initiative is rolled once, as the fight begins, and again only if you ask."),
            tr("In the fight, choose who rolls: the app, the players or everyone."),
            tr("{}: {}. Change that on the Campaign tab.").format(
                CRITICALS.title, CRITICALS.choices[rules.chosen(CRITICALS)]
            ),
        )
        self.setLayout(column(*(label(note, "muted", wrap=True) for note in notes), None, gap=12))

    def scene(self) -> Scene:
        return Scene()


class EncounterCriticalFoeForm(FoeForm):
    def __init__(self, rules: Rules[Content]) -> None:
        super().__init__(rules)
        self.hp, self.chance = Number(tr("HP"), 1, 9999, 10), Number(tr("Attack %"), 0, 200, 45)
        self.save = Number(tr("Save %"), 0, 200, 30)
        self.attack, self.damage = Field(tr("Attack"), tr("Club")), Field(tr("Damage dice"), "d6")
        kinds = {("melee", False): tr("Melee"), ("missile", False): tr("Missile")}
        kinds |= {("melee", True): tr("Natural melee"), ("missile", True): tr("Natural missile")}
        self.reach = DropDown(tr("Kind"), kinds)
        self.reach.setToolTip(tooltip(tr("A natural attack, such as claws, can't be disarmed.")))
        rows = (self.hp, self.chance, self.save), (self.attack, self.reach, self.damage)
        self.setLayout(
            column(
                *(row(*((headed(each.accessibleName(), each), 1) for each in line)) for line in rows), gap=12
            )
        )

    def sheet(self, name: str) -> Sheet:
        attack = AttackProfile(
            self.attack.value or tr("Attack"), damage(self.damage.value or "d6"), *self.reach.value
        )
        return foe(self.hp.value(), self.chance.value(), self.save.value(), attack)
