from rolecall.games.registry import GAMES
from rolecall.library import campaigns, characters, roster, samples
from tests.core.library.helpers import committed


def cast(library, campaign):
    return characters.get_many(library, [row.id for row in roster.rows(library, campaign.id)])


def test_the_roles_sample_has_a_legal_party_of_five_and_foes_with_portraits(library):
    campaign = next(each for each in samples.install(library) if each.games == ("roles",))
    everyone, rules = cast(library, campaign), campaigns.rules(library, campaign, "roles")
    party = [each for each in everyone if each.kind == "pc"]
    assert [GAMES["roles"].notices(each.sheets["roles"], "pc", rules) for each in party] == [[]] * 5
    assert any(each.kind == "foe" for each in everyone)
    assert all(characters.portrait(library, each.portrait_id).startswith(b"\x89PNG") for each in everyone)


def test_samples_are_added_only_once(library):
    first, before = samples.install(library), committed(library)
    assert (samples.install(library), committed(library)) == (first, before)
