import json
import re
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import RandomDice
from rolecall.errors import UNREADABLE, RolecallError
from rolecall.exchange import lineage, sheet_checks
from rolecall.exchange.rolecall_file import Bundle, json_schema, read_bundle, write_bundle
from rolecall.fight.actions import Begin, EndTurn, Entrant
from rolecall.fight.record import set_up
from rolecall.library import campaigns, house_rules, samples
from rolecall.library.fighting import fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.library import Library
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.model import Character, Counter
from rolecall.packs.layers import Pack, entries_in
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.library.helpers import person
from tests.games import GAMES
from tests.schemas import read_schema


@pytest.fixture
def whole(library):
    """The samples, each with a pack and a fight whose last step is undone."""
    for campaign in samples.install(library):
        game = GAMES[campaign.games[0]]
        house_rules.add_pack(library, Pack(name="Ours", game=game.id, content=game.shipped), campaign.id)
        pair = zip(exporting.members(library, campaign), "AB", strict=False)
        entrants = tuple(Entrant(c.name, side, c.sheets[game.id], c.id, c.portrait_id) for c, side in pair)
        combat = game.combat(Rules(game.shipped))
        setup = set_up(combat, combat.scene_type(), entrants, RandomDice(1))
        fight = OpenFight(library, fights.start(library, campaign.id, game.id, "Duel", setup))
        for action in (Begin(), EndTurn()):
            fight.take(fight.record.plan(action, RandomDice(2)))
        fight.undo()
    return write_bundle(exporting.bundle_campaigns(library, campaigns.list_all(library)))


def take(library, data):
    planned = importing.plan(library, [read_source("all.rolecall", data)])
    importing.apply_plan(library, planned)
    return planned


def test_whole_campaigns_lose_nothing_and_a_second_import_changes_nothing(whole, tmp_path):
    with Library(tmp_path / "other.sqlite") as other:
        take(other, whole)
        assert write_bundle(exporting.bundle_campaigns(other, campaigns.list_all(other))) == whole
        assert {each.choice for each in take(other, whole).incoming} == {"keep"}
        other.undo()
        assert (campaigns.list_all(other), other.undo_label) == ([], None)


def test_the_same_typed_text_twice_makes_no_duplicates(library):
    for _ in range(2):
        source = read_source("t.txt", b"Thug: Gangster (3)\n\nThug: Gangster (3)")
        importing.apply_plan(library, importing.plan(library, [source]))
    (campaign,) = campaigns.list_all(library)
    assert (campaign.name, len(exporting.members(library, campaign))) == ("Roles", 2)


@settings(max_examples=40)
@given(st.integers(), st.sets(st.sampled_from(list(GAMES)), min_size=1), st.text(), st.integers(-999, 999))
def test_random_characters_survive_the_file(seed, games, text, number):
    sheets = {key: GAMES[key].generate(Rules(GAMES[key].shipped), RandomDice(seed)) for key in sorted(games)}
    who = Character(
        campaign_id="c", name=f"A{text}", notes=text, counters=(Counter(text, number),), sheets=sheets
    )
    assert read_bundle(GAMES, "f", write_bundle(Bundle(characters=(who,))).decode()).characters == (who,)


def test_a_spoiled_file_is_refused_with_its_cause(whole):
    spoiled = {
        "cut short": whole[:-200],
        "newer version": whole.replace(b'"rolecall":3', b'"rolecall":4'),
        "no game called “chess”": whole.replace(b'"sheets":{"roles"', b'"sheets":{"chess"'),
        r"“Bosun Adaeze”: Expected `int`.*roles\[0\].dice": whole.replace(
            b'"dice":4,"lost"', b'"dice":"x","lost"', 1
        ),
        "portrait .* is damaged": whole.replace(b'"image":"iVBORw0K', b'"image":"iVBORw0L', 1),
        "Fight “Duel”": re.sub(rb'"who":(?=[0-9])', b'"who":99', whole),
    }
    for cause, data in spoiled.items():
        with pytest.raises(RolecallError, match=f"all.rolecall: .*{cause}"):
            read_source("all.rolecall", data)


def test_the_published_schema_is_current():
    published = Path(__file__).parents[3] / "docs" / "rolecall.schema.json"

    assert read_schema(published.read_bytes()) == read_schema(msgspec.json.encode(json_schema()))


def test_a_file_is_known_by_its_content_with_its_keys_sorted_or_in_a_code_fence(whole):
    tidied = json.dumps(json.loads(whole), sort_keys=True, indent=1)
    for text in (tidied, f"```json\n{tidied}\n```"):
        assert read_source("Pasted", text.encode()).bundle == read_bundle(GAMES, "all", whole.decode())


def test_a_gain_to_nothing_is_refused_and_not_dropped(whole):
    with pytest.raises(RolecallError, match="“hp” is not HP or an attribute"):
        read_bundle(GAMES, "all", whole.decode().replace('"target":"HP"', '"target":"hp"'))


def test_a_figure_edited_past_its_bounds_gets_a_notice(whole, library):
    planned = take(library, whole.replace(b'"dice":4,"lost"', b'"dice":5000,"lost"', 1))
    (notice,) = (line for each in planned.incoming for line in each.notices if "bounds" in line)
    assert "5000" in notice


def spoiled_in_each_place(plain, replacements):
    """Yields copies of plain JSON, each with one value replaced, or one list cut short."""
    yield from (each for each in replacements if type(each) is type(plain))
    if isinstance(plain, list):
        yield plain[:-1]
        for place, item in enumerate(plain[:2]):
            yield from (
                [*plain[:place], new, *plain[place + 1 :]]
                for new in spoiled_in_each_place(item, replacements)
            )
    elif isinstance(plain, dict):
        for key, value in plain.items():
            yield from (plain | {key: new} for new in spoiled_in_each_place(value, replacements))


def fails(work, sheet):
    try:
        work(sheet)
    except (RolecallError, *UNREADABLE):
        return True
    return False


def test_trying_out_a_sheet_fails_just_where_describing_it_does():
    game, refused = GAMES["encounter-critical"], 0
    made = game.generate(Rules(game.shipped), RandomDice(2))
    plain = json.loads(msgspec.json.encode(replace(made, overrides={"Sneak": 5, "HP": 9})))
    for spoiled in spoiled_in_each_place(plain, [-1, 0, 999, "", "HP", "Sneak", "DEX"]):
        with suppress(msgspec.ValidationError):
            sheet = msgspec.convert(spoiled, game.sheet_type)
            is_broken = fails(game.describe, sheet)
            assert fails(game.try_out, sheet) == is_broken
            refused += is_broken
    assert refused


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_pack_entry_on_a_sheet_is_checked_even_after_a_sound_one_of_its_name(game, monkeypatch):
    checked = []
    monkeypatch.setattr(sheet_checks, "entry_problems", lambda *asked: checked.append(asked[2]) or [])
    sheet, checker = game.generate(Rules(game.shipped), RandomDice(1)), sheet_checks.SheetChecker()
    reworded = (
        msgspec.json.encode(sheet)
        .replace(b'"text":"', b'"text":"New. ')
        .replace(b'"listed_in":"', b'"text":"New.","listed_in":"')
    )
    for each in (sheet, other := msgspec.json.decode(reworded, type=game.sheet_type)):
        checker.check(game, each)
        assert [entry for entry in entries_in(each) if entry not in checked] == []
    assert other != sheet


def test_a_fault_in_a_shared_entry_is_named_by_its_whole_path(whole):
    with pytest.raises(RolecallError, match=r"Expected `int`.*character_class\.hit_die"):
        read_bundle(
            GAMES,
            "all",
            re.sub(r'("character_class":\{"name":"[^"]*",)', r'\1"hit_die":"x",', whole.decode()),
        )


def test_a_file_from_before_a_field_was_added_keeps_its_version_and_one_edited_by_hand_does_not():
    plain = json.loads(msgspec.json.encode(person("Ann")))
    del plain["sheets"]["roles"]["grown"]
    version = lineage.version_id(lineage.PARTS[Character][0].content(msgspec.convert(plain, Character)), ())
    file = {"rolecall": 2, "characters": [plain], "ancestry": {"character/Ann": {"version": version}}}
    assert read_bundle(GAMES, "f", json.dumps(file)).ancestry["character/Ann"].version == version
    plain["notes"] = "Edited"
    edited = read_bundle(GAMES, "f", json.dumps(file)).ancestry["character/Ann"]
    assert edited.parents[edited.version] == (version,)


def test_a_character_whom_tidying_would_leave_unreadable_is_not_imported(whole, tmp_path, monkeypatch):
    monkeypatch.setattr(GAMES["roles"], "tidy", lambda sheet: replace(sheet, vehicle_damage=0.5))
    with Library(tmp_path / "other.sqlite") as other:
        with pytest.raises(RolecallError, match="unreadable, so it was not saved"):
            take(other, whole)
        assert campaigns.list_all(other) == []
