"""A fight in each game that is played by post, with four characters against three foes."""

from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.exchange.posts.reading import read_thread
from rolecall.exchange.posts.report import round_report
from rolecall.fight.actions import Begin, Entrant
from rolecall.fight.events import LogLine
from rolecall.fight.record import FightRecord, set_up
from rolecall.fight.steps import read_setup, read_step
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall.gamekit.posts.resolving import resolve
from rolecall.games.encounter_critical.content import AttackProfile
from rolecall.library.storage.transaction import encode
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.encounter_critical import helpers as critical
from tests.core.games.from_file.helpers import typed
from tests.core.games.roles import helpers as roles
from tests.core.games.west_sector import helpers as west
from tests.games import GAMES

NAMES = ("Ann Vex", "Bob", "Cyra Dune", "Old Dag")
PLAYERS = {1: "Pim", 2: "Brisa", 3: "", 4: ""}
BOW = AttackProfile("Longbow", "d6", reach="missile")
SHEETS = {
    "roles": (
        roles.sheet(roles.role("Fighter", 4), roles.role("Thief", 3), roles.role("Chef", 2)),
        roles.sheet(roles.role("Gangster", 3)),
    ),
    "west-sector": (west.hero(), west.monster()),
    "encounter-critical": (replace(critical.thug(30, BOW), kind="foe"), critical.thug(20)),
    "cairn": (
        typed("cairn", "HP 6, STR 12, DEX 12, WIL 10", "Gear: Sword"),
        typed("cairn", "6 HP, 12 STR, 14 WIL, axe (d8)"),
    ),
    "knave": (
        typed("knave", "HP 8, STR +2, CON +1", "Gear: Sword, Chain"),
        typed("knave", "HD 2, AC 13, Morale 10, axe d8"),
    ),
}

# Four posts, out of order, each from another kind of forum or roller.
THREADS = {
    "roles": """
Re: The docks
Post by Cyra Dune » Tue Mar 03, 2026 2:05 pm
Cyra slips behind the second guard with a knife.
Thief 3d6 : 6, 5, 5, total 16
Top

Pim — Today at 14:05
I charge Guard 1, bellowing.
Dice Maiden APP — Today at 14:05
Pim Request: [4d6] Roll: [6, 4, 2, 6] Result: 18 Reason: Fighter

Old Dag
player, 212 posts
Tue 3 Mar 2026 at 14:06
Dag swings a stool at Guard #3.
14:05, Today: Old Dag rolled 17 using 4d6 with rolls of 3,6,6,2.  Fighter.
14:06, Today: Old Dag rolled 15 using 4d6 with rolls of 3,4,6,2.  Defence.

[b]Bob:[/b]
[quote="Pim"]Fighter 4d6 : 6, 4, 2, 6, total 18[/quote]
Bob goes for Guard 3 as well. Fighter: 19
""",
    "west-sector": """
Re: The docks
Post by Cyra Dune » Tue Mar 03, 2026 2:05 pm
Cyra fires her pistol at the second guard.
Initiative: 1d20 ⇒ 4
Shot: 1d20 ⇒ 31d8 ⇒ 5
DEX to dodge: 1d20 ⇒ 2
Top

Pim — Today at 14:05
I swing the wrench at Guard 1, bellowing.
Avrae APP — Today at 14:05
@Pim 🎲
**Init**: 1d20 (18)
**Total**: 18
**STR test**: 1d20 (6)
**Total**: 6
**Damage**: 1d8 (7)
**Total**: 7

Old Dag
player, 212 posts
Tue 3 Mar 2026 at 14:06
Dag shoots Guard #3.
14:05, Today: Old Dag rolled 3 using 1d20.  Initiative.
14:06, Today: Old Dag rolled 15 using 1d20.  Blaster pistol.

[b]Bob:[/b]
[quote="Pim"]Attack 6, damage 7[/quote]
Bob punches Guard 3. Init 12, attack 2, dmg 4, defence 9
""",
    "encounter-critical": """
Re: The docks
Post by Cyra Dune » Tue Mar 03, 2026 2:05 pm
Cyra looses an arrow at the second guard.
Missile Attack (1d100=23)
Damage (1d6=5)
Save (1d100=11)
Top

Pim — Today at 14:05
I slash at Guard 1 with my sword, bellowing.
Initiative: 1d10 ⇒ 1
Melee: 1d100 ⇒ 311d8 ⇒ 7
Saving Throw: 1d100 ⇒ 88

Old Dag
player, 212 posts
Tue 3 Mar 2026 at 14:06
Dag hacks at Guard #3.
<orange>OOC: 14:06, Today: Old Dag rolled 91 using 1d100.  Melee Attack.</orange>
<orange>OOC: 14:06, Today: Old Dag rolled 20 using 1d100.  Saving Throw.</orange>

[b]Bob:[/b]
[quote="Pim"]Melee 31, damage 7[/quote]
Bob swings his sword at Guard 3. Melee 31 vs 60%, hit! Damage 4. ST 23/30
""",
}


class Steady:
    """Dice that always show one face for each size, and else their highest."""

    def __init__(self, **faces):
        self._faces = faces

    def roll(self, count, sides, why):
        return (self._faces.get(f"d{sides}", sides),) * count


class Table:
    """Those in `heroes` are combatants 1 and up, and the Guards follow. `dice` roll what is not posted."""

    usual_answer = 0

    def __init__(self, game_id, heroes=NAMES, guards=3, dice=None, sheets=None, begin=None):
        self.game, self.dice = GAMES[game_id], dice or RandomDice(4)
        self.rules = Rules(self.game.shipped)
        self.combat, (hero, foe) = self.game.combat(self.rules), sheets or SHEETS[game_id]
        entrants = (
            *(Entrant(name, "Party", hero, name) for name in heroes),
            Entrant("Guard", "Foes", foe, count=guards),
        )
        scene = self.game.tactics(self.rules).plain_scene()
        self.record = FightRecord(self.combat, set_up(self.combat, scene, entrants, self.dice))
        self.players, self.asked = set(range(1, len(heroes) + 1)), []
        if self.combat.begins_at_once or begin:
            self.do(Begin(), *(begin or ()))

    @property
    def fight(self):
        return PostedFight(self.record, self.game.post_rules(self.combat), self.players)

    @property
    def state(self):
        return self.record.state

    @property
    def log(self):
        events = (event for played in self.record.history for event in played.step.events)
        return " ".join(event.text for event in events if isinstance(event, LogLine) and event.text)

    def do(self, action, *faces):
        self.record.append(self.record.plan(action, GivenDice(faces) if faces else RandomDice(2)))

    def read(self, text):
        return read_thread(text, self.fight, PLAYERS).posts

    def paste(self, text):
        self.store(self.fight.with_posts(self.read(text)))
        return self

    def store(self, inbox):
        self.record.append(self.fight.step_for(inbox))

    def change(self, who, **fields):
        """Corrects someone's post, as the GM does in the inbox."""
        inbox = self.fight.inbox
        posts = (replace(each, **fields) if each.who == who else each for each in inbox.posts)
        self.store(replace(inbox, posts=tuple(posts)))
        return self

    def resolve(self, *answers):
        """Answers each question with the next of `answers`, and then with the `usual_answer`."""
        resolving, answer, answers = (
            resolve(self.fight, self.game.tactics(self.rules), self.dice),
            None,
            list(answers),
        )
        try:
            while True:
                self.asked.append(question := resolving.send(answer))
                answer = (
                    question.options.index(answers.pop(0))
                    if answers
                    else min(self.usual_answer, len(question.options) - 1)
                )
        except StopIteration as done:
            self.record.append(done.value)
        assert not answers
        return self

    def restart(self):
        steps = tuple(
            read_step(self.combat, encode(step)) for step in self.record.steps[: self.record.position]
        )
        self.record = FightRecord(self.combat, read_setup(self.combat, encode(self.record.setup)), steps)
        return self

    def report(self, format="text"):
        return round_report("The docks", self.fight, self.game, format)

    def thrown(self, who, name):
        """The faces of each roll of that name, as the history has them."""
        throws = (throw for played in self.record.history for throw in played.step.keyed_throws)
        return [each.faces or each.total for each in throws if (each.key.who, each.key.name) == (who, name)]
