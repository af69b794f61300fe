"""Inputs for features.py. At a `scale` of 1, each is what a weekly table might have after a year."""

import datetime
import random
from importlib import resources

from PySide6.QtGui import QColor, QImage, QPainter

from rolecall.dice.sources import RandomDice
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.fight.actions import Entrant
from rolecall.fight.record import set_up
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.games.registry import SHIPPED
from rolecall.games.west_sector import content, creation
from rolecall.games.west_sector.sheet import Effect, Gear, loaded_weapon
from rolecall.journal import links, marks
from rolecall.journal.pages import JournalEvent, Page
from rolecall.library import campaigns, characters, journal, packs
from rolecall.library.fighting import fights
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.model import Campaign, Character, Counter, Introduction
from rolecall.packs.layers import Pack
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui.widgets.pictures.images import PAGE_PICTURE_SIZE, portrait_from_image

GAME = SHIPPED["west-sector"]
RULES = Rules(GAME.shipped)
HOME = Campaign(id="home", name="Home", games=(GAME.id,), options={"forum": "bbcode"})
SECRET = "zugzwang"  # in every secret passage, and nowhere else
SYLLABLES = [start + end for start in "bdfghklmnprstv" for end in ("a", "el", "in", "or", "us", "ey", "ath")]
PLAIN_WORDS = ["the", "a", "of", "and", "with", "under", "near", "their", "was", "old", "road", "door"]


class Maker:
    """Makes one scenario's inputs. No name is given twice, and the two scales share no text."""

    def __init__(self, scale, seed):
        self.scale, self.random = scale, random.Random(f"{seed} {scale}")
        self.dice, self._names = RandomDice(scale), set()
        self.number, self.choice = self.random.randint, self.random.choice

    def word(self, syllables=2):
        return "".join(self.random.choices(SYLLABLES, k=syllables))

    def name(self):
        while (first := self.word(3)) in self._names:
            pass
        self._names.add(first)
        return f"{first} {self.word()}".title()

    def words(self, count):
        return " ".join(self.choice(PLAIN_WORDS) if self.number(0, 1) else self.word() for _ in range(count))

    def prose(self, sentences):
        return " ".join(f"{self.words(self.number(6, 14)).capitalize()}." for _ in range(sentences))

    def person(self, kind="pc", level=3, **changes):
        return Character(
            campaign_id=HOME.id,
            name=self.name(),
            kind=kind,
            notes=self.prose(4),
            gm_notes=f"{self.prose(1)} {SECRET}",
            counters=(Counter("Credits", 100_000),),
            sheets={GAME.id: replace(GAME.generate(RULES, self.dice, level), **changes)},
        )

    def abilities(self, count):
        def one(place):
            does = (
                {"targets": "foe", "test": "DEX", "damage": f"d{self.choice((4, 6, 8))}+{self.number(1, 4)}"},
                {"targets": "friend", "healing": f"d{self.choice((4, 6, 8))}"},
                {"targets": "spot", "test": "INT", "damage": f"d{self.choice((4, 6))}"},
                {"targets": "foe", "test": "WIS", "condition": self.word().title(), "modifier": -2},
            )[place % 4]
            entry = AbilityEntry(name=self.name(), reach="Faraway", uses=self.number(1, 5), **does)
            return Ability(replace(entry, text=self.prose(1)))

        return tuple(map(one, range(count)))

    def laden(self, items=30, weapons=4, abilities=8, conditions=3):
        """A character with this many of each thing, times the scale, who is at level 5 times it."""

        def entries(kind, count, **fields):
            return [kind(name=self.name(), text=self.prose(1), **fields) for _ in range(count * self.scale)]

        return self.person(
            level=5 * self.scale,
            armour=None,
            gear=tuple(Gear(each, self.number(1, 9)) for each in entries(content.GearEntry, items)),
            weapons=tuple(map(loaded_weapon, entries(content.WeaponEntry, weapons, reach="Nearby"))),
            abilities=self.abilities(abilities * self.scale),
            effects=tuple(
                Effect(each.name, 0, entry=replace(each, modifier=(-1) ** place))
                for place, each in enumerate(entries(content.EffectEntry, conditions))
            ),
        )

    def pay_on_sheets(self, library, party, times, is_odd=False):
        """Changes everyone's money this many times, and returns the sum of the changes.

        Odd amounts in one library and even ones in another are never taken for one change noted twice.
        """
        amounts = []

        def paid(old):
            amounts.append(self.choice((-1, 1)) * (2 * self.number(1, 450) + is_odd))
            (held,) = old.counters
            return replace(old, counters=(replace(held, value=held.value + amounts[-1]),))

        for _ in range(times):
            characters.edit(library, [each.id for each in party], "Pay", paid)
        return sum(amounts)

    def paragraph(self, linked):
        link, secret = links.to(self.choice(linked)), f"%%{self.words(8)} {SECRET}%%"
        return f"{self.prose(2)} {link} **{self.words(2)}**. {secret} {self.prose(1)}"

    def campaign(self, library):
        """Five players, 60 NPCs, 50 evenings of 8 events each, and 40 other pages. Returns the party."""
        npcs = [self.person("npc", 1) for _ in range(60 * self.scale)]
        npcs[::2] = [replace(each, met=Introduction(self.name(), self.words(8))) for each in npcs[::2]]
        party = characters.add(library, HOME, [*(self.person() for _ in range(5)), *npcs])[:5]
        with library.write("Write") as write:
            for place in range(90 * self.scale):
                text = "\n\n".join(self.paragraph([*party, *npcs]) for _ in range(6))
                page = Page(campaign_id=HOME.id, name=self.name(), text=text)
                if place < 50 * self.scale:
                    events = tuple(
                        JournalEvent(
                            kind="money",
                            who=links.to(self.choice(party)),
                            what=f"got {self.number(1, 900)} Credits",
                            why=self.words(4),
                        )
                        for _ in range(8)
                    )
                    day = datetime.date(2010, 1, 1) + datetime.timedelta(7 * place)
                    journal.put(write, replace(page, kind="entry", date=day, events=events))
                else:
                    journal.put(write, replace(page, kind="place", gm_only=place % 2 == 0))
        return party

    def table(self):
        """A name, and a table of 20 rows in one of three layouts."""
        name, rows = self.name(), [f"{self.words(6)} {self.number(1, 3)}d6 {self.word()}" for _ in range(20)]
        top, line = self.choice(
            (("| d20 | Result |\n|---|---|\n", "| {} | {} |"), ("", "{}. {}"), ("d20\tResult\n", "{}\t{}"))
        )
        return name, f"## {name} (d20)\n\n{top}" + "\n".join(line.format(*row) for row in enumerate(rows, 1))

    def picture(self):
        image = QImage(1600, 1200, QImage.Format.Format_RGB32)
        image.fill(QColor("wheat"))
        with QPainter(image) as painter:
            for _ in range(300):
                place = [self.number(0, most) for most in (1600, 1200, 200, 200)]
                painter.fillRect(*place, QColor(self.number(0, 0xFFFFFF)))
        return portrait_from_image(image, PAGE_PICTURE_SIZE)

    def long_page(self, library, linked):
        """A shared page of 30 paragraphs, 4 tables, 4 clocks, 4 boxes and 2 pictures, and a table's name."""
        parts = []
        with library.write("Write") as write:
            for place in range(2 * self.scale):
                for _ in range(2):
                    name, table = self.table()
                    parts += [f"{self.name()} [0/12]", f"- [ ] {self.words(5)}", table, f"## {self.name()}"]
                    parts += [self.paragraph(linked) for _ in range(7 + place % 2)]
                parts.append(marks.picture_mark(characters.put_portrait(write, self.picture())))
            page = journal.put(write, Page(campaign_id=HOME.id, name=self.name(), text="\n\n".join(parts)))
        return page, name

    def fight(self, library, players, foes, abilities):
        """Stores a fight in which everyone has abilities. Returns it, and the names on each side."""
        weapons = (loaded_weapon(content.WeaponEntry(name="Slug pistol", reach="Faraway")),)
        party = [
            self.person(level=5, weapons=weapons, abilities=self.abilities(abilities)) for _ in range(players)
        ]
        characters.add(library, HOME, party)
        entrants = [Entrant(each.name, "Party", each.sheets[GAME.id], each.id) for each in party]
        for _ in range(foes):
            gun = content.WeaponEntry(name=self.word().title(), reach="Faraway")
            entry = content.FoeEntry(name=self.name(), hd=self.number(2, 4), attacks=(gun,))
            sheet = replace(creation.foe(entry, GAME.shipped), abilities=self.abilities(2))
            entrants.append(Entrant(entry.name, "Foes", sheet))
        setup = set_up(GAME.combat(RULES), GAME.tactics(RULES).plain_scene(), tuple(entrants), self.dice)
        names = [each.name for each in entrants]
        return fights.start(library, HOME.id, GAME.id, self.name(), setup), names[:players], names[players:]

    def thread(self, posters, targets):
        """A post from each, with three rolls in one of three forums' styles."""
        posts = []
        for place, who in enumerate(posters):
            style = self.choice(
                ("{0}: 1d{1} ⇒ {2}", "{0} (1d{1}={2})", "{3} rolled {2} using 1d{1}.  {0}."),
            )
            rolls = [
                style.format(label, sides, self.number(1, sides), who)
                for label, sides in (("Initiative", 20), ("Attack", 20), ("Defence", 20))
            ]
            head = f"Post by {who} » Tue Mar 03, 2026 {1 + place // 60 % 12}:{place % 60:02} pm"
            act = f"{self.prose(4)}\nI shoot {self.choice(targets)} with my slug pistol."
            posts.append("\n".join([head, act, *rolls, "Top"]))
        return "\n\n".join(posts)

    def stat_blocks(self, count):
        """Foes as a GM types them. Every third has a figure that belongs to nothing."""
        return "\n\n".join(
            f"{self.name()}\nHD {self.number(1, 6)}, HP {self.number(4, 30)}\n"
            f"Attacks: {self.word().title()} (d{self.choice((4, 6, 8))})\n"
            + (f"{self.word().title()} {self.number(2, 19)}, armour {self.number(1, 4)}\n" * (place % 3 == 0))
            + f"Notes: {self.prose(2)}"
            for place in range(count)
        )

    def house_pack(self, library):
        """Lays 100 entries over the campaign's rules, and returns the name of one."""
        gear = tuple(content.GearEntry(name=self.name(), text=self.prose(2)) for _ in range(70 * self.scale))
        abilities = tuple(each.entry for each in self.abilities(30 * self.scale))
        pack = Pack(name="House", game=GAME.id, content=content.Content(gear=gear, abilities=abilities))
        with library.write("Add a pack") as write:
            packs.put(write, pack)
            campaigns.put(write, replace(HOME, packs=(pack.id,)))
        return abilities[-1].name

    def game_file(self):
        """Cairn with 60 more items, 30 foes, 4 random tables and 3 worked examples in place of its own."""
        text = resources.files("rolecall_resources").joinpath("games/cairn.toml").read_text("utf-8")
        text = text.partition("[[examples]]")[0].replace('"cairn"', '"barrow"').replace('"Cairn"', '"Barrow"')

        def scores():
            return ", ".join(f"{self.number(3, 18)} {each}" for each in ("STR", "DEX", "WIL"))

        more = {
            "[entries.Gear]": (60, lambda: f'{{ kit = true, price = 5, text = "{self.prose(1)}" }}'),
            "[bestiary]": (30, lambda: f'{{ sheet = "{self.number(2, 9)} HP, {scores()}, bite (d6)" }}'),
            "[random_tables]": (4, lambda: str([self.words(5) for _ in range(20)])),
        }
        for head, (count, value) in more.items():
            lines = (f'"{self.name()}" = {value()}' for _ in range(count * self.scale))
            text = text.replace(head, "\n".join([head, *lines]))
        for _ in range(3 * self.scale):
            points = self.number(9, 60)
            text += (
                f'[[examples]]\nname = "{self.name()}"\nsheet = "3 HP, {scores()}, axe (d8)"\n'
                f'against = "{points} HP, {scores()}"\ntry = "attack"\n'
                f'average = {{ "{points} - target HP" = "9/2" }}\n\n'
            )
        return text


def own_copy(library):
    return write_bundle(exporting.bundle_campaigns(library, campaigns.list_all(library)))


def take(library, data):
    importing.apply_plan(library, importing.plan(library, [read_source("sent.rolecall", data)]))
