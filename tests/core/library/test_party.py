import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RolecallError
from rolecall.gamekit import purses
from rolecall.games.encounter_critical.content import Item
from rolecall.games.encounter_critical.sheet import Gear, Sheet
from rolecall.library import characters, samples
from rolecall.library.party import party_actions, party_gear, party_members, party_money
from rolecall.structs import replace
from tests.core.library.helpers import committed
from tests.games import BUILT_IN, GAMES

ROLES, WEST, CRITICAL = BUILT_IN.values()


@pytest.fixture
def crew(library):
    """The sample party of a game."""
    homes = {campaign.games: campaign.id for campaign in reversed(samples.install(library))}
    return lambda game: party_members.members(library, homes[game.id,])


def ids(group):
    return [each.id for each in group]


def test_experience_for_several_is_one_step(library, crew):
    before, file = crew(WEST), committed(library)
    party_actions.award_xp(library, ids(before[:2]), WEST, 3)
    pairs = zip(before, crew(WEST), strict=True)
    assert [new.sheets[WEST.id].xp - old.sheets[WEST.id].xp for old, new in pairs] == [3, 3, 0, 0, 0]
    assert library.undo_label == "Award 3 XP to 2 characters"
    library.undo()
    assert committed(library) == file


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_charge_passes_by_whoever_cannot_pay(library, crew, game):
    rich, poor = crew(game)[:2]
    had = purses.money(rich, game), purses.money(poor, game)
    party_money.pay_each(library, rich.campaign_id, [rich.id], game, 5_000)
    line = party_money.pay_each(library, rich.campaign_id, [rich.id, poor.id], game, -4_000)
    assert [purses.money(each, game) for each in crew(game)[:2]] == [had[0] + 1_000, had[1]]
    assert f"{poor.name}: they have only" in line


def test_healing_is_rolled_for_each(library, crew):
    pair = ids(crew(CRITICAL)[:2])

    def wound(old):
        sheet = old.sheets[CRITICAL.id]
        hurt = replace(sheet, damage=CRITICAL.most_health(sheet).value - 1)
        return old.with_sheet(CRITICAL.id, hurt)

    characters.edit(library, pair, "", wound)
    party_actions.heal(library, pair, [CRITICAL], "d4", GivenDice((1, 3)))
    assert [CRITICAL.health(each.sheets[CRITICAL.id]).now for each in crew(CRITICAL)[:2]] == [2, 4]


def test_a_rest_gives_back_every_lost_die(library, crew):
    def shares():
        return {ROLES.health(each.sheets[ROLES.id]).share for each in crew(ROLES)}

    assert shares() != {1}
    party_actions.rest(library, ids(crew(ROLES)), [ROLES], GivenDice())
    assert shares() == {1}


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_passing_gear_neither_makes_nor_loses_any(library, crew, game):
    def held(character):
        return sum(each.count for each in game.party.possessions(character.sheets[game.id]))

    group = crew(game)
    giver = max(group, key=held)
    taker = next(each for each in group if each is not giver)
    for holding in game.party.possessions(giver.sheets[game.id]):
        party_gear.hand_over(library, giver.campaign_id, giver.id, taker.id, game, holding)
        after = characters.get_many(library, [giver.id, taker.id])
        assert sum(map(held, after)) == held(giver) + held(taker)
        assert after[1] != taker
        assert [purses.money(each, game) for each in after] == [purses.money(e, game) for e in (giver, taker)]
        library.undo()
    with pytest.raises(RolecallError, match="doesn't have that"):
        party_gear.hand_over(library, giver.campaign_id, giver.id, taker.id, game, holding, holding.count + 1)


def test_passing_gear_takes_from_one_line_when_two_share_a_name():
    game, rope = GAMES["encounter-critical"], Item(name="Rope")
    giver, taker = (Sheet(gear=(Gear(rope), Gear(rope, note=note))) for note in ("frayed", "silk"))
    giver, goods = game.party.remove(giver, game.party.possessions(giver)[1], 1)
    taker, _ = game.party.add(taker, goods)
    assert (giver.gear, [each.count for each in taker.gear]) == ((Gear(rope),), [2, 1])
