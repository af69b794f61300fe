"""Everything that the window needs from a game that is a file, apart from its sheet."""

from functools import partial

from rolecall.games.from_file.combat.state import Scene
from rolecall.games.from_file.content import Content
from rolecall.games.from_file.game import FileGame
from rolecall.games.from_file.rules.fields import ATTACKS
from rolecall.games.from_file.sheet import Sheet
from rolecall.games.from_file.text.writer import BUILT_AS
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui.games.base import FoeForm, GameUi, SceneEditor
from rolecall_gui.games.common.general_paper import general_layout
from rolecall_gui.games.from_file.wizard import FileBuilder
from rolecall_gui.widgets.controls import Field, Number, check, label
from rolecall_gui.widgets.layout import column, headed, holder, row
from rolecall_gui.widgets.text import caption, tr


class _FileScene(SceneEditor):
    """There is nothing to set, so it says how the fight will run."""

    def __init__(self, game: FileGame, rules: Rules[Content], scene: Scene | None) -> None:
        super().__init__(rules, scene)
        fight = game.book.fight
        order = (
            "" if fight and fight.rolls_for_order else tr("Everyone acts in the order in which they joined.")
        )
        notes = (
            fight.text if fight else "",
            order,
            tr("In the fight, choose who rolls: the app, the players or everyone."),
        )
        self.setLayout(column(*(label(each, "muted", wrap=True) for each in notes if each), None, gap=12))

    def scene(self) -> Scene:
        return Scene()


class _FileFoeForm(FoeForm):
    """A field for each number that is typed for a foe, and one for their attacks."""

    def __init__(self, game: FileGame, rules: Rules[Content]) -> None:
        super().__init__(rules)
        self._game, blank = game, Sheet(kind="foe")
        fields = [each for each in game.layout.shown(blank) if not each.formula and each.kind != "tally"]
        self.ticks = {
            e.label: check(caption(e.label), checked=bool(e.usual)) for e in fields if e.kind == "tick"
        }
        self.numbers = {
            e.label: Number(e.label, max(e.low, -9_999), min(e.high, 9_999), e.usual)
            for e in fields
            if e.kind != "tick"
        }
        self.attacks = Field(tr("Attacks"), tr("bite d6, or spear (d8)"))
        numbers = [(headed(name, each), 1) for name, each in self.numbers.items()]
        rows = (row(*numbers[at : at + 5]) for at in range(0, len(numbers), 5))
        attacks = holder(headed(tr("Attacks"), self.attacks))
        self.setLayout(column(*rows, attacks, row(*self.ticks.values(), None), gap=12))
        attacks.setVisible(game.has_fights)

    def sheet(self, name: str) -> Sheet:
        typed = f"{BUILT_AS}: foe\n" + (f"{ATTACKS}: {self.attacks.value}" if self.attacks.value else "")
        sheet = self._game.parser(self.rules.content).sure_sheet(typed)
        numbers = {name: each.value() for name, each in self.numbers.items()}
        numbers |= {name: int(each.isChecked()) for name, each in self.ticks.items()}
        return self._game.tidy(replace(sheet, numbers=sheet.numbers | numbers))


def file_ui(game: FileGame) -> GameUi:
    return GameUi(
        general_layout(game),
        partial(FileBuilder, game),
        partial(_FileScene, game),
        partial(_FileFoeForm, game),
    )
