"""Reads back the pairs of numbers, such as `9/14` and `2-12`, that a spreadsheet has turned into dates."""

import re

from rolecall.text import fold

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# How each month starts in English, French, German, Spanish, Italian, Portuguese and Dutch.
_MONTH_STARTS = (
    "jan|ene|gen",
    "feb|fev",
    "mar|mrz|mrt",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aou|ago",
    "sep|set",
    "oct|okt|ott|out",
    "nov",
    "dec|dez|dic",
)
_MIDNIGHT = r"(?:[ t]00:00(?::00)?)?"
_YEAR_FIRST = re.compile(rf"\d{{4}}[-/](\d\d?)[-/](\d\d?){_MIDNIGHT}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(?:19|20)\d\d{_MIDNIGHT}|(\d\d?)/(\d\d?)/\d\d")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/. ]{1,2}([a-z]{3,9})\.?(?:[-/ ]\d{2,4})?")
_MONTH_AND_NUMBER = re.compile(r"([a-z]{3,9})\.?[-/ ](\d\d?)(?:,? \d{4})?")


def typed_pair(text: str) -> tuple[int, int] | None:
    """Returns the two numbers that a date was made from, lower first, or None if the text is no date.

    The order of day and month doesn't matter, since HP and ranges both give the lower number first.
    """
    plain = fold(text[:40])
    if found := _YEAR_FIRST.fullmatch(plain) or _YEAR_LAST.fullmatch(plain):
        numbers = [int(each) for each in found.groups() if each and each.isdigit()]
    elif found := _DAY_AND_MONTH.fullmatch(plain) or _MONTH_AND_NUMBER.fullmatch(plain):
        digits, word = sorted(found.groups())
        months = [number for number, start in enumerate(_MONTH_STARTS, 1) if re.match(start, word)]
        if not months:
            return None
        numbers = [months[0], int(digits) or 100]
    else:
        return None
    return min(numbers), max(numbers)
