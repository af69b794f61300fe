from rolecall.journal.links import LINK
from rolecall.library import campaigns, characters, journal, journal_links, random_tables, roster, samples
from rolecall.library.party import party_members
from tests.core.library.helpers import committed
from tests.games import GAMES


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


def test_every_sample_has_a_journal_whose_links_all_lead_somewhere(library):
    for campaign in samples.install(library):
        pages = journal.list_all(library, campaign.id)
        directory = journal_links.directory(library, campaign, pages)
        texts = [text for page in pages for text in (page.text, *(each.sentence for each in page.events))]
        found = [link for text in texts for link in LINK.finditer(text)]
        assert len(found) > 3
        loose = {link[1].lower() for link in found if link[1].rpartition("@")[2] not in directory.targets}
        assert loose <= random_tables.on_hand(library, campaign).keys()
        assert campaign.ties
        assert journal.current_entry(pages) is None  # tonight's play gets an entry of its own


def test_what_is_in_a_samples_stash_can_be_taken(library):
    stashed = [(campaign, goods) for campaign in samples.install(library) for goods in campaign.stash]
    assert stashed
    for campaign, goods in stashed:
        rules, taker = GAMES[goods.game].party, party_members.members(library, campaign.id)[0]
        sheet, _ = rules.add(taker.sheets[goods.game], goods)
        assert goods.name in [each.name for each in rules.possessions(sheet)]
