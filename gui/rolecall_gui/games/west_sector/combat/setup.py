"""What a West Sector fight asks before it starts."""

from rolecall.gamekit.parsing.tokens import damage
from rolecall.games.west_sector import creation
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.content import RANGES, Content, FoeEntry, WeaponEntry
from rolecall.games.west_sector.sheet import HP, MAX_LEVEL, Sheet
from rolecall.games.west_sector.sheet_edits import with_override
from rolecall.packs.rules import Rules
from rolecall_gui.games.base import FoeForm, SceneEditor
from rolecall_gui.widgets.controls import DropDown, Field, Number, check, label
from rolecall_gui.widgets.layout import column, headed, holder, row
from rolecall_gui.widgets.text import tr


class WestSectorSceneEditor(SceneEditor):
    def __init__(self, rules: Rules[Content], scene: Scene | None) -> None:
        super().__init__(rules, scene)
        self.distances = check(tr("Track distances"), checked=(scene or Scene()).distances)
        self.gap = DropDown(tr("The sides start"), dict(enumerate([*map(tr, RANGES), tr("Out of reach")])))
        self.gap.show_value((scene or Scene()).gap)
        self.distances.toggled.connect(self.gap.setEnabled)
        about = tr("On the lane, the same spot is Close, the next is Nearby and two away is Faraway.")
        placing = label(tr("You can place each token before the first round."), "muted", wrap=True)
        self._opening = holder(headed(tr("The sides start"), self.gap, placing))
        self.gap.setEnabled(self.distances.isChecked())
        self.setLayout(column(self.distances, label(about, "muted", wrap=True), self._opening, None, gap=10))

    def leave_out_the_opening(self) -> None:
        self._opening.hide()

    def scene(self) -> Scene:
        return Scene(self.distances.isChecked(), self.gap.value)


class WestSectorFoeForm(FoeForm):
    def __init__(self, rules: Rules[Content]) -> None:
        super().__init__(rules)
        self.hd, self.hp = Number(tr("Hit Dice"), 1, MAX_LEVEL, 1), Number(tr("HP"), 0, 9999)
        self.hp.setSpecialValueText(tr("Rolled"))
        self.armour = Number(tr("Armour"), 0, 99)
        self.reach = DropDown(tr("Reach"), {each: tr(each) for each in RANGES})
        self.damage = Field(tr("Damage dice"), tr("By HD (stand-in)"))
        body = row(*((headed(each.accessibleName(), each), 1) for each in (self.hd, self.hp, self.armour)))
        effects = {each.name: each.name for each in rules.content.conditions}
        self.inflicts = DropDown(tr("A hit leaves"), {"": tr("No effect"), **effects})
        attack = row(headed(tr("Reach"), self.reach), (headed(tr("Damage"), self.damage), 1))
        self.setLayout(column(body, attack, headed(tr("A hit leaves"), self.inflicts), gap=12))

    def sheet(self, name: str) -> Sheet:
        dice = damage(self.damage.value) if self.damage.value else ""
        attack = WeaponEntry(
            name=tr("Attack"), reach=self.reach.value, damage=dice, inflicts=self.inflicts.value
        )
        entry = FoeEntry(name=name, hd=self.hd.value(), armour=self.armour.value(), attacks=(attack,))
        return with_override(creation.foe(entry, self.rules.content), HP, self.hp.value() or None)
