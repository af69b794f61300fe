"""What holds for the choices of every game, over the samples' encounters."""

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Begin, EndTurn, Several
from rolecall.fight.posts import Plan
from rolecall.fight.throws import StepDice
from rolecall.forecast.context import SimulationContext
from rolecall.gamekit.choices.choice import Selection
from rolecall.library import campaigns, samples
from rolecall.library.fighting import encounters
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.structs import replace


@pytest.fixture
def moments(library):
    """Each turn of every sample encounter's first rounds, as the forecast's tactics play it."""
    samples.install(library)
    found = []
    for campaign in campaigns.list_all(library):
        for prepared in campaign.encounters:
            fight = OpenFight(library, encounters.start(library, campaign, prepared, RandomDice(1)))
            tactics, dice = fight.game.tactics(fight.rules), RandomDice(2)
            context = SimulationContext(fight.record.state, dice)
            actor = tactics.combat.perform(context, Begin())
            for _ in range(14):
                if actor is None:
                    break
                state = replace(context.state, combatants=dict(context.state.combatants))
                state = replace(state, opened=frozenset(state.opened), acted=frozenset(state.acted))
                chosen = tactics.choose(state, actor, dice)
                found.append((fight.game, fight.record.combat, state, chosen))
                for action in chosen:
                    tactics.combat.play_on_turn(context, action)
                actor = tactics.combat.advance(context)
    return found


def ways(choice):
    aimed = [(each.id,) for each in choice.targets()] if choice.picks in ("one", "several") else [()]
    return [choice.settled(Selection(each))[0] for each in aimed]


def test_a_choice_can_be_played_exactly_when_it_gives_no_reason_and_its_odds_add_up(moments):
    played = set()
    for game, combat, state, _ in moments[::3]:
        for choice in game.choices(combat).on_offer(state):
            for picked in ways(choice):
                shares = choice.outlook(picked).shares
                assert not shares or sum(each[1] for each in shares) == pytest.approx(1)
                try:
                    combat.decide(state, choice.as_step(picked), StepDice(RandomDice(0)))
                    refusal = ""
                    played.add(type(choice))
                except RuleError as error:
                    refusal = str(error)
                assert refusal == choice.reason(picked), choice.title
    assert len(played) > 12


def test_tactics_take_only_actions_that_the_list_allows(moments):
    def gist(action):
        return type(action), *(getattr(action, each, 0) for each in ("target", "weapon", "attack", "role"))

    for game, combat, state, chosen in moments:
        combat.decide(state, Several(tuple(chosen)), StepDice(RandomDice(0)))
        listed = {
            gist(action)
            for choice in game.choices(combat).on_offer(state)
            for picked in ways(choice)
            if choice.reaches(picked)
            for action in choice.actions(picked)
        }
        assert {gist(each) for each in chosen} <= {*listed, gist(EndTurn())}


def test_every_move_that_can_be_posted_is_one_of_the_choices(moments):
    for game, combat, state, _ in moments[::9]:
        rules, who = game.post_rules(combat), combat.current(state)
        posted = {rules.choice(state, who, each.key).key for each in rules.own_moves(state, who)}
        assert posted | {"try"} == {
            each.key for each in rules.choices.of(state, who) if each.can_be_posted
        } | {"try"}
        for move in rules.own_moves(alone := rules.alone(who.name, who.sheet), alone.combatants[1]):
            cost, outlook = rules.prospect(alone, alone.combatants[1], Plan(move.key))
            assert not move.key.startswith("attack") or (cost and (outlook.shares or outlook.odds))
