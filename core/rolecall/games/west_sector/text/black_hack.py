"""Reads the ways in which The Black Hack, in both editions, prints Hit Dice, damage and attacks."""

import re

from rolecall.gamekit.parsing.attacks import ParsedAttack
from rolecall.gamekit.parsing.parser import LineBreak, ParsedFact, doubt
from rolecall.gamekit.parsing.tokens import DICE, damage, leftover_note, number, shortened
from rolecall.games.west_sector.sheet import FOE_HIT_DIE, MAX_LEVEL
from rolecall.text import fold

CLASSES = ("warrior", "thief", "cleric", "conjurer", "wizard")
# With the usual short forms in French, Italian, Portuguese, Spanish, German, Polish and Russian.
HIT_DICE_LABELS = tuple(
    map(
        fold,
        ("hd", "hit dice", "hitdice", "dv", "dg", "tw", "kw", "кз", "кх", "dés de vie", "dados de golpe"),
    )
)
ACTION_LABELS = tuple(
    map(
        fold,
        (
            *("actions", "action", "special", "specials", "special abilities", "special attacks"),
            *("actions and specials", "actions & specials", "attacks and specials", "attacks & specials"),
            *("acciones", "ações", "azioni", "aktionen"),
        ),
    )
)
_TEST = r"(?P<test>STR|DEX|CON|INT|WIS|CHA)"
_ATTACK = re.compile(
    rf"(?P<name>(?:\d )?[^\W\d_][^():;.\d]{{0,60}}?)(?: ?[–—:,-] ?| ){_TEST}(?: test)? ?"
    r"\((?P<targets>[\w+ -]{0,12}?) ?(?P<reach>(?i:close|nearby|near|far[ -]?away|distant))[^()]{0,20}\)"
    rf"(?:,? ?(?P<dice>{DICE})(?P<ongoing> (?i:ongoing))? ?(?i:dmg|damage)?\b)?(?P<rest>[^;]*?)"
    r"(?:$|; ?|(?<=[a-z\d])[.,] (?:or )?(?=[^().]{1,40} [A-Z]{3} ?\(\w)"
    r"| (?:or|OR) (?=[^().]{1,40} [A-Z]{3} ?\())"
)
_REACHES = {"c": "Close", "n": "Nearby", "f": "Faraway", "d": "Faraway"}


def hit_dice(text: str) -> list[ParsedFact]:
    """Reads a count, or dice: `3d8` is three of the usual kind, and `d10` is a character's Hit Die."""
    if dice := re.fullmatch(r"(?i)(\d{0,2})d(\d{1,3})( ?[+−–-] ?\d+)?", text):
        facts = hit_dice(dice[1]) if dice[1] else []
        if not dice[1] or int(dice[2]) != FOE_HIT_DIE:
            facts.append(ParsedFact("hit_die", number("The Hit Die", dice[2], 1, 1000)))
        return facts + (leftover_note("HD", [text]) if dice[3] else [])
    if rough := re.fullmatch(r"0|½|0[.,]\d+|1/\d|(\d\d?) ?(?:[+−–-] ?\d\d?|\+|/\d\d?)", text):
        count = max(1, int(rough[1] or 1))
        unsure = doubt(f"HD {shortened(text)} is read as HD {count}.")
        return [*hit_dice(str(count)), *leftover_note("HD", [text]), unsure]
    return [ParsedFact("level", number("HD", text, 1, MAX_LEVEL), "telling")]


def class_damage(text: str) -> list[ParsedFact]:
    """Reads a class's damage, such as `d8` or `1d8 / 1d6 unarmed or improvising`."""
    both = re.fullmatch(
        rf"(?i)({DICE})(?: armed)? ?[/,(] ?(?:unarmed:? )?({DICE})(?: \(?unarmed[^\d]*)?\)?", text
    )
    if both:
        return [ParsedFact("armed", damage(both[1])), ParsedFact("unarmed", damage(both[2]))]
    return [ParsedFact("armed", damage(text))]


def attack_lines(text: str) -> list[ParsedAttack]:
    """Returns the attacks in a line such as `Tongue – STR (1 Close) 7 dmg`, or none for other text."""
    attacks, at = [], 0
    while at < len(text) <= 2_000 and (found := _ATTACK.match(text, at)):
        targets = found["targets"].strip(" -")
        details = (
            _REACHES[found["reach"][0].lower()],
            f"defended with {found['test']}",
            "" if targets in ("", "1") else f"{targets} targets",
            "inflicts Ongoing Damage" if found["ongoing"] else "",
            found["rest"].strip(" .,+–—-"),
        )
        dice = damage(found["dice"]) if found["dice"] else "0"
        attacks.append(ParsedAttack(found["name"].strip(), dice, tuple(filter(None, details))))
        at = found.end()
    return attacks if at == len(text) else []


def attack_line_continues(wrap: LineBreak) -> bool:
    """Returns whether an attack line was cut before its attribute, its range or its damage."""
    end, following = wrap.text[-80:], wrap.following[0]
    if re.search(r"[–—-] [A-Z]{3}$", end):
        return following.startswith("(")
    if re.search(r"[A-Z]{3} ?\([^()]{4,30}\)(?: \d+)?$", end):
        return bool(re.match(r"(?i)(?:[\dd+]+ ?)?(?:ongoing )?(?:dmg|damage)\b|[\dd+]+$", following))
    return bool(re.match(r"(?:[–—-] )?[A-Z]{3} ?\(\w+ (?i:close|near|far|dist)", following)) and wrap.full
