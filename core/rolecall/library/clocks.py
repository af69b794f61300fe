"""The clocks in a campaign's journal, and moving one from outside its page."""

from rolecall.journal import marks
from rolecall.journal.marks import Clock
from rolecall.journal.pages import Page, is_front_page
from rolecall.library import campaigns, journal
from rolecall.library.library import Library
from rolecall.structs import replace


def _found(library: Library, campaign_id: str) -> dict[str, tuple[Page, int, Clock]]:
    pages = journal.with_notes(library, campaigns.get(library, campaign_id))
    return {
        f"{page.id}/{clock.name}": (page, line, clock)
        for page in pages
        for line, clock in marks.clocks(page.text)
    }


def in_campaign(library: Library, campaign_id: str) -> dict[str, Clock]:
    """Returns each clock by a key, which lasts as long as its page and its name."""
    return {key: clock for key, (_, _, clock) in _found(library, campaign_id).items()}


def move(library: Library, campaign_id: str, key: str, segments: int) -> bool:
    """Moves a clock on or back, and returns whether it had room to."""
    if not (found := _found(library, campaign_id).get(key)):
        return False
    page, line, clock = found
    if (text := marks.with_clock_moved(page.text, line, segments)) == page.text:
        return False
    if is_front_page(page):
        campaigns.edit(library, campaign_id, f"Tick {clock.name}", lambda old: replace(old, notes=text))
    else:
        with library.write(f"Tick {clock.name}") as write:
            journal.put(write, replace(page, text=text))
    return True
