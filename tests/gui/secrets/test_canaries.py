"""An evening in each game, with a canary in every stored text field.

Players get only those that are shared.
"""

import datetime
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton, QTextEdit

from rolecall.dice.sources import RandomDice
from rolecall.exchange import forum_text
from rolecall.exchange.pack_file import validated
from rolecall.fight.actions import Begin, Entrant, Hide
from rolecall.fight.player_view import title_after_foes
from rolecall.fight.posts import Plan, Post
from rolecall.gamekit.actions import Hurt
from rolecall.journal import links
from rolecall.journal.pages import JournalEvent, Page
from rolecall.library import campaigns, characters, house_rules, journal
from rolecall.library.fighting import encounters
from rolecall.library.party import party_gear, party_money
from rolecall.model import Campaign, Character, Goods, Tie
from rolecall.packs.entries import Entry
from rolecall.packs.layers import Pack
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui.cli import main
from rolecall_gui.combat.inbox.report import posted_fight
from rolecall_gui.journal.players_page import PlayersPage
from rolecall_gui.transfer import FORMATS
from tests.core.gamekit.posts.helpers import SHEETS
from tests.games import FIGHTING, GAMES
from tests.gui.combat.sample_fights import ids
from tests.gui.interact import (
    CTRL,
    Key,
    choose,
    click,
    dialog,
    menu,
    message,
    pick,
    press,
    settle,
    tab,
    texts,
    write,
)
from tests.gui.journal.test_journal_tab import choose_from
from tests.gui.secrets.canaries import Canaries

# All that players may get. Nothing here is read from the product.
SHARED = (
    "campaign.name",
    *(f"pc.{name}*" for name in ("name", "player", "tags", "notes", "counters", "approved", "sheets")),
    "met.met.*",
    *(f"entry.{name}" for name in ("name", "text", "events.who", "events.what", "events.why")),
    "pack.name",
    "pack.for players.*",
    "foe.name",
    "foe.side",
    "told *",
)
FOR_PLAYERS = {
    "roles": "roles fight_types challenge",
    "west-sector": "classes species weapons armour gear prices forms powers ships ship_actions",
    "encounter-critical": "charts races forms mutations classes items skills",
    "cairn": "gear picks tables",
    "knave": "gear picks tables",
}


class Evening:
    def __init__(self, app, game_id, folder, monkeypatch):
        self.app, self.library, self.game, self.folder = app, app.library, GAMES[game_id], folder
        self.canaries, self.outputs = Canaries(), {}
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._save_as)
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self._new_folder()))

    def _new_folder(self):
        self.latest = self.folder / str(len(list(self.folder.iterdir())))
        self.latest.mkdir()
        return self.latest

    def _save_as(self, parent, title, suggested, pattern):
        return str(self._new_folder() / Path(suggested).name), ""

    def saved(self):
        """Returns the names and the words of the files that were last written."""
        paths = sorted(self.latest.rglob("*"))
        assert paths
        return " ".join(
            f"{each.name} {words_in(each.read_bytes()) if each.is_file() else ''}" for each in paths
        )

    def someone(self, place, kind, sheet):
        game = self.game

        def check(character):
            own = character.sheets[game.id]
            if game.tidy(own) != own:
                raise ValueError
            game.try_out(own)

        new = Character(campaign_id=self.campaign.id, name="", kind=kind, sheets={game.id: game.tidy(sheet)})
        planted = self.canaries.planted(new, place, check)
        with self.library.write("Add") as transaction:
            met = planted.met if place in ("met", "pc") else None
            return characters.put(transaction, [replace(planted, met=met)])[0]

    def pack(self):
        game, word = self.game, self.canaries.word
        pack = Pack(name=word("pack.name"), game=game.id, content=game.content_type())
        foes = dict(game.bestiary(Rules(game.shipped)))
        for table in pack.content.__struct_fields__:
            shipped = getattr(game.shipped, table)
            for is_foe, entry in {each.name in foes: each for each in shipped[::-1]}.items():
                audience = (
                    "for players"
                    if table in ["abilities", "conditions", *FOR_PLAYERS[game.id].split()] and not is_foe
                    else "for the GM"
                )

                def added(entry, pack=pack, table=table):
                    return validated(GAMES, pack.with_entries(table, [*pack.entries(table), entry]))

                pack = added(self.canaries.planted(entry, f"pack.{audience}.{table}", added))
        return pack

    def prepare(self):
        library, game, canaries, word = self.library, self.game, self.canaries, self.canaries.word
        hero, foe = game.generate(Rules(game.shipped), RandomDice(3)), SHEETS[game.id][1]
        self.campaign = campaigns.create(library, Campaign(name="Run", games=(game.id,)))
        self.pc, self.met = self.someone("pc", "pc", hero), self.someone("met", "npc", foe)
        self.lurker, self.template = self.someone("lurker", "npc", hero), self.someone("template", "foe", foe)
        side = word("foe.side")
        entrants = (
            Entrant(self.pc.name, "Party", self.pc.sheets[game.id], self.pc.id),
            Entrant(self.lurker.name, side, self.lurker.sheets[game.id], self.lurker.id),
            Entrant(word("foe.name"), side, foe, count=2),
        )
        scene = game.tactics(Rules(game.shipped)).plain_scene()
        played = encounters.prepare(
            title_after_foes(each.name for each in entrants[1:]), game.id, scene, entrants
        )
        self.encounter = replace(
            canaries.planted(replace(played, members=()), "encounter"),
            name=played.name,
            members=played.members,
        )
        waiting = encounters.prepare(
            "Later", game.id, scene, (Entrant("Reserve", "Foes", self.template.sheets[game.id]),)
        )
        own = {
            "encounters": (waiting,),
            "ties": (Tie(self.pc.id, "owes", self.lurker.id),),
            "stash": (Goods("Rope", game.id),),
        }
        planted = canaries.planted(replace(self.campaign, **own), "campaign")
        planted = replace(
            planted, encounters=(*planted.encounters, self.encounter), options={"forum": "bbcode"}
        )
        campaigns.edit(library, planted.id, "Prepare", lambda _: planted)
        house_rules.add_pack(library, self.pack(), planted.id)
        self.campaign = campaigns.get(library, planted.id)

        blank = Page(campaign_id=planted.id, name="")
        lair = journal.create(library, canaries.planted(replace(blank, gm_only=True), "secret page"))
        entry = replace(Page(campaign_id=planted.id, name=""), kind="entry", date=datetime.date.today())
        entry = canaries.planted(entry, "entry")
        hidden = canaries.planted(JournalEvent(kind="money", who="", what="", gm_only=True), "secret event")
        passages = f"%%{word('passage')}%% <!-- {word('comment')} --> ||{word('spoiler')}||"
        linked = " ".join(f"[[{word('told link')}@{each.id}]]" for each in (lair, self.lurker))
        text = f"{entry.text} {passages} {linked} [[{word('told link')}@{self.met.id}]] {links.to(self.pc)}"
        self.entry = journal.create(library, replace(entry, text=text, events=(*entry.events, hidden)))

    def trade(self):
        """Changes that a file's ancestry tells of."""
        library, game, key, word = self.library, self.game, self.campaign.id, self.canaries.word
        party_money.pay_each(library, key, [self.pc.id], game, 5, why=word("told reason"))
        party_money.pay_each(library, key, [self.lurker.id], game, 7, why=word("bribe"))
        party_money.pay_each(library, key, [self.met.id], game, 9, why=word("second bribe"))
        party_gear.add_to_stash(library, key, game.party.new_goods(Entry(name=word("told goods")), 1))
        party_gear.take_from_stash(library, key, self.pc.id, campaigns.get(library, key).stash[-1])
        for each in (self.lurker, self.met):
            name = f"{each.name} {word('true name')}"
            characters.edit(library, [each.id], "Rename", lambda old, name=name: replace(old, name=name))

    def fight(self):
        window, word = self.app.window, self.canaries.word
        encounters.start(
            self.library, campaigns.get(self.library, self.campaign.id), self.encounter, RandomDice(1)
        )
        tab(window.tabs, "Fights")
        click(window.fights, "Open")
        fight = dialog(window)
        controller, lurker = fight.controller, ids(fight, self.lurker.name)
        controller.perform(Hide(lurker))
        if not controller.state.round:
            controller.perform(Begin())
        write(fight.note_box.field, word("note"))
        write(fight.note_box.field, word("told note"), enter=False)
        click(fight, "Tell the players")
        press(fight.note_box.field, Key.Key_Return)
        controller.perform(Hurt(lurker[0], "1", False))
        posted = posted_fight(controller)
        who = posted.state.combatants[1]
        plan = Plan(posted.rules.moves(posted.state, who)[0].key, 3)
        post = self.canaries.planted(Post(who=1, plan=plan), "post")
        controller.keep(posted.step_for(replace(posted.inbox, posts=(post,))))
        press(fight, Key.Key_M, CTRL)
        click(inbox := dialog(fight), "Resolve the round")
        while (report := dialog(fight)) is inbox:
            assert inbox.question.isVisible(), message(inbox)
            click(inbox, inbox.question.parent().findChildren(QPushButton)[0].text())
        for forum in texts_of(report.forum):
            choose(report.forum, forum)
            self.outputs[f"report in {forum}"] = f"{report.windowTitle()} {report.text.toPlainText()}"
        choose(report.forum, "BBCode")
        click(report, "Copy")
        self.outputs["copied report"] = clipboard()
        report.close()
        settle()
        press(fight, Key.Key_V, CTRL | Qt.KeyboardModifier.ShiftModifier)
        view = dialog(fight)
        self.outputs["player view"] = (
            f"{view.windowTitle()} {view.stage.sight} {view.stage.accessibleDescription()}"
        )
        view.close()
        settle()
        press(fight, Key.Key_E, CTRL)
        ending = dialog(fight)
        for tick in ending.rewards.earners.values():
            tick.setChecked(True)
        write(ending.rewards.money, "25", enter=False)
        click(ending, "End the fight")
        fight.close()

    def export(self, what, format_id):
        menu(self.app.window, "File", "Export…")
        form = dialog(self.app.window)
        choose(form.what, what)
        if form.format.isEnabled():
            choose(form.format, FORMATS[format_id][0])
        click(form, "Export…")
        return self.saved()

    def send_everything(self):
        window, outputs = self.app.window, self.outputs
        for format_id in FORMATS:
            outputs[f"players' {format_id}"] = self.export("A copy for the players", format_id)
            out = self._new_folder() / "copy"
            flags = "export", "--for", "players", "--format", format_id, "--out", str(out)
            assert main(["--library", str(self.library.path), *flags]) == 0
            outputs[f"command's {format_id}"] = self.saved()
        outputs["set-up"] = self.export("Only the set-up", "rolecall")
        tab(window.tabs, "Roster")
        pick(window.roster.table, self.pc.name)
        for format_id in FORMATS:
            outputs[f"a player's own {format_id}"] = self.export(self.pc.name, format_id)
        menu(window, "File", "Print the campaign", "A copy for the players")
        outputs["print"] = self.printed()
        tab(window.tabs, "Journal")
        click(window.journal.page, "Export as Markdown…")
        click(dialog(window), "Choose a place…")
        outputs["folder"] = self.saved()
        tab(window.tabs, "Journal")
        pick(window.journal.page.list, self.entry.name)
        for title in (*(f"Copy: {each}" for each in forum_text.FORMATS.values()), "Print…"):
            choose_from(window.journal.page, "Recap for the players", title)
            outputs[f"recap, {title}"] = self.printed() if "Print" in title else clipboard()
        press(window, Key.Key_L, CTRL)
        page, seen = window.findChild(PlayersPage), [window.windowTitle()]
        for picker in (page.roster, page.pages):
            for name in texts(picker):
                pick(picker, name)
                seen += [
                    str(picker.model().entries),
                    *(each.text() for each in window.findChildren(QLabel) if each.isVisible()),
                ]
                seen += [each.toHtml() for each in window.findChildren(QTextEdit) if each.isVisible()]
        outputs["as the players see it"] = " ".join(seen)
        press(window, Key.Key_L, CTRL)

    def printed(self):
        preview = dialog(self.app.window)
        click(preview, "Save as PDF…")
        preview.close()
        return self.saved()


def words_in(data):
    if not data.startswith(b"%PDF"):
        return data.decode()
    reader = PdfReader(BytesIO(data))
    return f"{reader.metadata} {reader.outline} " + " ".join(page.extract_text() for page in reader.pages)


def texts_of(choice):
    return [choice.itemText(place) for place in range(choice.count())]


def clipboard():
    held = QApplication.clipboard().mimeData()
    return " ".join(bytes(held.data(each)).decode() for each in held.formats())


@pytest.mark.parametrize("game_id", FIGHTING)
def test_players_get_only_what_is_shared_and_the_gms_copy_keeps_all(app, game_id, tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    evening = Evening(app, game_id, folder, monkeypatch)
    evening.prepare()
    pick(app.window.campaigns.list, evening.campaign.name)
    evening.outputs["an early copy"] = evening.export("A copy for the players", "rolecall")
    evening.export("My own full copy", "rolecall")
    evening.trade()
    evening.fight()
    evening.send_everything()

    canaries = evening.canaries
    found = {name: canaries.found(text) for name, text in evening.outputs.items()}
    shared = canaries.matching(*SHARED)
    assert {name: places - shared for name, places in found.items() if places - shared} == {}
    assert [name for name, places in found.items() if not places] == []
    assert shared - set().union(*found.values()) == set()
    unplanted = canaries.matching("lurker.met.*", "template.met.*", "encounter.name", "encounter.members.*")
    own = canaries.found(evening.export("My own full copy", "rolecall"))
    assert set(canaries.places.values()) - own - unplanted == set()
