"""Libraries that swap .rolecall files, and the edits that their owners make."""

from rolecall.dice.sources import RandomDice
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.library import campaigns, characters
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.merge import fight_merge
from rolecall.model import Campaign, Character
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.games import GAMES

TABLE = Campaign(id="table", name="Table", games=tuple(GAMES))


def hero(game_id="west-sector", seed=1, **fields):
    sheet = GAMES[game_id].generate(Rules(GAMES[game_id].shipped), RandomDice(seed))
    return Character(id="hero", campaign_id=TABLE.id, name="Kara", sheets={game_id: sheet}, **fields)


def stored(library):
    """The hero, without the campaign, which each library has its own of."""
    return replace(characters.get(library, "hero"), campaign_id="")


def sheet_of(library):
    (sheet,) = stored(library).sheets.values()
    return sheet


def edit(library, **fields):
    characters.edit(library, ["hero"], "Edit", lambda old: replace(old, **fields))


def edit_sheet(library, change=lambda sheet: sheet, **fields):
    def changed(old):
        ((game_id, sheet),) = old.sheets.items()
        return old.with_sheet(game_id, replace(change(sheet), **fields))

    characters.edit(library, ["hero"], "Edit", changed)


def character_file(library):
    return write_bundle(exporting.bundle_characters(library, [characters.get(library, "hero")]))


def campaign_file(library):
    return write_bundle(exporting.bundle_campaigns(library, campaigns.list_all(library)))


def planned(library, *files, replacing=False):
    return importing.plan(library, [read_source("f.rolecall", each) for each in files], replacing=replacing)


def with_choice(plan, character_id, choice):
    """The plan once the user has chosen what becomes of one character."""
    return plan.with_answers(
        [replace(each, choice=choice) for each in plan.incoming if each.mine.id == character_id]
    )


def take(library, *files, replacing=False):
    """Imports as the command does, and returns the first character as planned, or else the campaign."""
    plan = planned(library, *files, replacing=replacing)
    importing.apply_plan(library, plan)
    return [*plan.incoming, *plan.settings][0]


def after_two_fights(start, end, now):
    """A sheet that another fight has left as it is `now`, once this fight's changes are laid over it."""
    return fight_merge(start, end, now, lambda _: True).run().value
