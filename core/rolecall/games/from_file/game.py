"""The Game class for any game that is a file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Action
from rolecall.fight.state import Combatant
from rolecall.figures import Figure
from rolecall.gamekit.game import AnyGame, Game
from rolecall.gamekit.levels import LevelRules
from rolecall.gamekit.outline.groups import Outline
from rolecall.gamekit.party import PartyRules
from rolecall.games.from_file.content import Content
from rolecall.games.from_file.loading.loader import read_rulebook
from rolecall.games.from_file.loading.spec import GAME_FORMAT
from rolecall.games.from_file.outline import outline_of
from rolecall.games.from_file.rules.belongings import one_in_each_place
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.sheet import Sheet
from rolecall.model import GameFile, Health, Kind
from rolecall.packs.entries import Entry
from rolecall.packs.rules import Rules
from rolecall.packs.schema import Schema
from rolecall.structs import replace
from rolecall.text import clauses, fold, one_line

if TYPE_CHECKING:
    from rolecall.games.from_file.combat.posts import FilePosts
    from rolecall.games.from_file.combat.rules import FileCombat
    from rolecall.games.from_file.combat.tactics import FileTactics
    from rolecall.games.from_file.text.parser import FileParser

_MOST_IN_A_HEADLINE = 6  # figures and skills


class FileGame(Game[Sheet, Content]):
    """`game_id` and `title` are the library's, which differ from the file's if another game had those."""

    sheet_type = Sheet
    content_type = Content
    has_rolls = True

    def __init__(self, book: Rulebook, game_id: str = "", title: str = "") -> None:
        self.book, self.layout, file = book, book.layout, book.file
        self.id, self.title, self.blurb = (
            game_id or file.id,
            title or one_line(file.title),
            one_line(file.about),
        )
        self.credit = " ".join(filter(None, map(one_line, (file.credit, file.licence))))
        self.has_fights, self.has_levels = book.fight is not None, book.advancement is not None
        self.shipped = book.content
        fields = self.layout.numbers["character"].values()
        self.telling_labels = [
            each.label for each in fields if each.is_shown and each.kind in ("score", "gauge")
        ]
        self._bestiary = lru_cache(maxsize=4)(self._read_foes)

    @cached_property
    def outline(self) -> Outline[Sheet]:
        return outline_of(self.book)

    @cached_property
    def schema(self) -> Schema:
        from rolecall.games.from_file.pack_schema import schema_of

        return schema_of(self)

    @cached_property
    def parser(self) -> "Callable[[Content], FileParser]":
        from rolecall.games.from_file.text.parser import FileParser

        return partial(FileParser, self.book)

    @cached_property
    def post_rules(self) -> "type[FilePosts]":
        from rolecall.games.from_file.combat.posts import FilePosts

        return FilePosts

    @cached_property
    def party(self) -> PartyRules[Sheet]:
        from rolecall.games.from_file.party import FileParty

        return FileParty(self)

    @cached_property
    def levels(self) -> LevelRules[Sheet]:
        from rolecall.games.from_file.levels import FileLevels

        return FileLevels(self.book, self.book.advancement) if self.book.advancement else LevelRules()

    def resembles(self, other: AnyGame) -> bool:
        """Whether another game could be an earlier version of this one, going by its file alone."""
        if not isinstance(other, FileGame):
            return False
        own, theirs = (
            (e.book.file.id, fold(e.book.file.title), fold(e.book.file.credit)) for e in (self, other)
        )
        labels, others = (
            {*e.layout.numbers["character"], *e.layout.lists, *e.layout.texts, *e.book.renames.labels}
            for e in (self, other)
        )
        return own == theirs and 2 * len(labels & others) >= min(len(labels), len(others))

    def combat(self, rules: Rules[Content]) -> "FileCombat":
        from rolecall.games.from_file.combat.rules import FileCombat

        return FileCombat(self.book, rules.content, partial(self.tactics, rules) if self.has_fights else None)

    def tactics(self, rules: Rules[Content]) -> "FileTactics":
        from rolecall.games.from_file.combat.tactics import FileTactics

        if not self.has_fights:
            raise self._has_no_fights()
        return FileTactics(self.combat(rules))

    def generate(self, rules: Rules[Content], dice: Dice, level: int = 1) -> Sheet:
        from rolecall.games.from_file.building import random_sheet
        from rolecall.games.from_file.levels import FileLevels

        sheet = random_sheet(combat := self.combat(rules), dice)
        if level > 1 and isinstance(self.levels, FileLevels):
            for _ in range(level - 1):
                sheet = self.levels.at_random(combat, sheet, dice)
        return sheet

    def level(self, sheet: Sheet) -> int:
        growth = self.book.advancement
        return self.layout.value(sheet, growth.level) - 1 if growth and growth.level else 0

    def standing(self, sheet: Sheet) -> str:
        label = self.book.advancement.level if self.book.advancement and sheet.kind != "foe" else ""
        level = label and f"{label} {self.layout.value(sheet, label)}"
        return clauses(
            level, *(each.name for each in sheet.choices if each.entry.listed_in in self.layout.lists)
        )

    def headline(self, sheet: Sheet) -> str:
        lists, standing = self.layout.lists.values(), self.standing(sheet)
        skills = [
            f"{e.name} {each.rank_words(e.rank)}" for each in lists if each.ranks for e in each.lines(sheet)
        ]
        attacks = [
            f"{each.name} {each.damage}" for each in self.book.attacks(sheet)[:1] if sheet.kind == "foe"
        ]
        figures = [each for each in (*self.outline.summary(sheet), *skills) if each not in standing]
        return clauses(standing, *figures[:_MOST_IN_A_HEADLINE], *attacks)

    def health(self, sheet: Sheet) -> Health:
        if (gauge := self.layout.health_of(sheet)) is None:
            return Health(0, 0, "")
        now, most = gauge.value(sheet), gauge.most(sheet)
        return Health(max(0, now), most, f"{now}/{most} {gauge.label}")

    def most_health(self, sheet: Sheet) -> Figure | None:
        return gauge.most_figure(sheet) if (gauge := self.layout.health_of(sheet)) else None

    def summary(self, sheet: Sheet) -> dict[str, Any]:
        return {
            "figures": {
                each.label: each.value(sheet) for each in self.layout.shown(sheet) if each.kind != "tick"
            },
            "attacks": [{"name": each.name, "damage": each.damage} for each in self.book.attacks(sheet)],
        }

    @cached_property
    def former_keys(self) -> dict[str, str]:
        return self.book.renames.keys

    def relabelled(self, sheet: Sheet) -> Sheet:
        return self.book.renames.relabelled(sheet)

    def tidy(self, sheet: Sheet) -> Sheet:
        sheet = self.layout.tidy(self.relabelled(sheet))
        return sheet if (gear := one_in_each_place(sheet.gear)) == sheet.gear else replace(sheet, gear=gear)

    def notices(self, sheet: Sheet, kind: Kind, rules: Rules[Content]) -> list[str]:
        found = []
        for each in self.layout.shown(sheet) if kind == "pc" else ():
            if each.kind != "gauge" and each.within_limits(value := each.most(sheet)) != value:
                found.append(f"{each.label} {value} is past the game's limit of {each.within_limits(value)}.")
        for field in self.layout.lists.values() if kind == "pc" else ():
            if field.slots and (used := field.slots_filled(sheet)) > field.slots.on(sheet):
                found.append(f"{field.label} fills {used} slots, and there are only {field.slots.on(sheet)}.")
        if kept := self.layout.leftovers(sheet):
            found.append(f"No longer in the game, and kept: {'; '.join(kept)}.")
        return found

    def bestiary(self, rules: Rules[Content]) -> Sequence[tuple[str, Sheet]]:
        return self._bestiary(rules.content)

    def _read_foes(self, content: Content) -> list[tuple[str, Sheet]]:
        """Leaves out a foe who can't be read, which the pack editor says of them."""
        parser, found = self.parser(content), []
        for each in content.foes:
            with suppress(RolecallError):
                found.append((each.name, parser.sure_sheet(each.sheet, "foe")))
        return found

    def recovery(self, combatant: Combatant[Sheet, Any]) -> Action | None:
        from rolecall.games.from_file.combat.state import ApplyOwed

        return (
            ApplyOwed(combatant.id)
            if combatant.sheet.owed and not self.layout.is_dead(combatant.sheet)
            else None
        )

    def loot(self, content: Content) -> Sequence[Entry]:
        return content.gear

    def carried(self, sheet: Sheet) -> Sequence[Entry]:
        return [each.entry for each in sheet.gear]


def game_in(file: GameFile) -> FileGame:
    """Returns a stored game. If its text is damaged it has no fields, so that its sheets still open whole."""
    try:
        return FileGame(read_rulebook(file.text), file.id, file.name)
    except RolecallError:
        game = FileGame(
            read_rulebook(f'game_format = {GAME_FORMAT}\nid = "x"\ntitle = "x"'), file.id, file.name
        )
        game.is_whole = False
        return game
