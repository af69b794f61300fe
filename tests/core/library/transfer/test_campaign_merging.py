"""Two copies of a campaign and its packs."""

import json

import pytest

from rolecall.exchange.rolecall_file import write_bundle
from rolecall.games.roles.content import Content, RoleEntry
from rolecall.library import campaigns, history, house_rules, packs
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.model import Encounter, Member
from rolecall.packs.layers import Pack
from rolecall.structs import replace
from tests.core.library.helpers import damage
from tests.core.library.swapping import TABLE, campaign_file, planned, take

AMBUSH = Encounter(id="a", name="Ambush", game="roles", members=(Member("Kara", "Crew", "hero"),))
RIOT = replace(AMBUSH, id="r", name="Riot")


def change(library, **fields):
    campaigns.edit(library, TABLE.id, "Edit", lambda old: replace(old, **fields))


def add_role(library, name):
    def add(pack):
        return pack.with_entries("roles", [*pack.entries("roles"), RoleEntry(name=name)])

    packs.edit(library, "ours", "Edit", add)


def roles(library):
    return [each.name for each in packs.list_all(library)[0].entries("roles")]


@pytest.fixture
def desk(player):
    house_rules.add_pack(player, Pack(id="ours", name="Ours", game="roles", content=Content()), TABLE.id)
    change(player, notes="Session 1", encounters=(AMBUSH,))
    return player


@pytest.fixture
def laptop(desk, tmp_path):
    with Library(tmp_path / "laptop.sqlite") as opened:
        take(opened, campaign_file(desk))
        yield opened


@pytest.mark.parametrize("upgraded", [False, True], ids=["format 2", "format 1, with no history"])
def test_an_old_campaign_file_erases_no_newer_notes_encounters_or_packs(desk, upgraded):
    old = json.loads(campaign_file(desk))
    change(desk, notes="Session 1\nSession 2", encounters=(AMBUSH, RIOT), options={"west-sector.mission": 3})
    add_role(desk, "Juggler")
    if upgraded:
        old |= {"rolecall": 1, "ancestry": {}}
        for table in ("versions", "lineages", "ancestors"):
            damage(desk.path, f"DELETE FROM {table}")
    before, data = campaigns.get(desk, TABLE.id), json.dumps(old).encode()
    assert [each.status for each in planned(desk, data).settings] == ["older", "older"]
    take(desk, data)
    assert (campaigns.get(desk, TABLE.id), roles(desk)) == (before, ["Juggler"])


def test_changes_to_a_campaign_on_two_computers_are_all_kept(desk, laptop):
    change(
        desk, notes="Session 1\nSession 2", encounters=(AMBUSH, RIOT), access={"roles/roles/Pal": "banned"}
    )
    change(laptop, notes="Prologue\nSession 1", encounters=(replace(AMBUSH, notes="At dusk"),), name="Round")
    add_role(desk, "Juggler")
    add_role(laptop, "Miner")
    plan = planned(desk, campaign_file(laptop))
    assert [line for each in plan.settings for line in each.changes] == [
        "Name: Table → Round",
        "Ambush: Notes gain: At dusk",
        "Notes gain: Prologue",
        "Gains Miner (roles)",
    ]
    take(desk, campaign_file(laptop))
    take(laptop, campaign_file(desk))
    merged = campaigns.get(desk, TABLE.id)
    assert (merged.notes, merged.access) == ("Prologue\nSession 1\nSession 2", {"roles/roles/Pal": "banned"})
    assert [(each.name, each.notes) for each in merged.encounters] == [("Ambush", "At dusk"), ("Riot", "")]
    assert campaigns.get(laptop, TABLE.id) == merged
    assert roles(desk) == roles(laptop) == ["Juggler", "Miner"]


@pytest.mark.parametrize("replacing", [False, True])
def test_a_set_up_changes_the_rules_and_leaves_the_notes_and_encounters(desk, laptop, replacing):
    change(desk, notes="Secret", access={"roles/roles/Pal": "banned"})
    setup = write_bundle(exporting.bundle_setup(desk, campaigns.get(desk, TABLE.id)))
    assert b"Secret" not in setup
    take(laptop, setup, replacing=replacing)
    assert campaigns.get(laptop, TABLE.id) == replace(campaigns.get(desk, TABLE.id), notes="Session 1")
    take(laptop, campaign_file(desk))
    assert campaigns.get(laptop, TABLE.id).notes == "Secret"


def test_what_an_import_replaces_stays_in_the_campaigns_history(desk):
    old = campaign_file(desk)
    change(desk, notes="Session 2", encounters=(RIOT,))
    newer = campaigns.get(desk, TABLE.id)
    take(desk, old, replacing=True)
    assert campaigns.get(desk, TABLE.id).notes == "Session 1"
    history.restore(desk, history.list_all(desk, TABLE.id)[0])
    assert campaigns.get(desk, TABLE.id) == newer
