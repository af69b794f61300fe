from rolecall.library import campaigns
from rolecall.library.transfer import importing
from rolecall.library.transfer.sources import read_source
from rolecall.model import Campaign


def test_an_import_says_when_it_adds_a_game_to_a_campaign(library):
    home = campaigns.create(library, Campaign(name="Glass", games=("west-sector",)))
    source = read_source("tam.txt", b"Old Tam: Geezer (4), Chef (3)")
    assert importing.plan(library, [source], home).remarks == ["Adds Roles to the games of Glass."]
    importing.import_sources(library, [source], home)
    again = read_source("jo.txt", b"Jo: Geezer (4), Chef (3)")
    assert importing.plan(library, [again], campaigns.get(library, home.id)).remarks == []
