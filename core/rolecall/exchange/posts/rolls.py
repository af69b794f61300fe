"""Finds the dice rolls in posted text, each with its label."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rolecall.exchange.posts.accounting import unread_figures
from rolecall.exchange.posts.hand_rolls import ROLL_WORDS, typed_rolls
from rolecall.exchange.posts.layout import author_in, is_furniture, without_quotations
from rolecall.exchange.posts.pasted import PastedLine, pasted_lines
from rolecall.exchange.posts.respelling import respelled
from rolecall.exchange.posts.roller_shapes import DICE, Match, checked, printed_rolls, tidied
from rolecall.fight.posts import PostedRoll
from rolecall.structs import replace
from rolecall.text import one_line

_HAS_DICE = re.compile(rf"(?i)(?<![a-z]){DICE}")
_CONTINUES = re.compile(
    r"(?i)(?:[0-9]*d[0-9]+ )?results?: ?[-0-9(\[]++(?!d[0-9])|\(?total\b ?[:=]? ?-?[0-9]"
    r"|roll: ?\[|reason:"
    r"|[(\[][0-9 ,+]+[)\]].{0,20}(?:total|=)"
)
_FILLER = re.compile(
    r"(?i)^(?:[-•*·,;|)\]\s🎲]|ooc\b:?|(?:and|then)\b|[/!]r(?:oll)?\b)+"
    r"|(?:\b(?:(?:i )?(?:dice )?roll(?:ed|ing|s)?(?: an?)?|results?|dice)|\(?"
    r"(?:vs\.? ?)?[0-9]{1,3} ?%\)?|[-:=,(\[–—\s🎲])+$"
)
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bv)(?:[.!?…][\"”’)]* +(?=[^\s:])|\.[\"”’)]*$)|[;|·] |: +(?=.*\w)")
_LABEL_AFTER = re.compile(
    rf"(?i) ?(?:# ?([^#]{{1,60}})$|\(?(?:for (?:my |the )?)?((?:{ROLL_WORDS})\b)\)?(?! ?:)"
    rf"|((?:[a-z][\w'’-]* ){{1,2}}(?:[0-9] )?(?:{ROLL_WORDS}))$)"
)
_COMMENT = re.compile(
    r"(?i) ?(?:\((?=needs |[^=⇒]{0,80}(?:: [a-z]|under)|.{0,80}d20 [0-9]+ [-+])"
    r"(?:[^()]|\([^()]*\)){1,200}\)|vs\.? ?[0-9]{1,3}%?)"
)
_REQUESTED = re.compile(rf"(?i)(?:\broll:?|[/!]r) ({DICE})")
_FACES_LINE = re.compile(r"[0-9]{1,2}(?:, ?[0-9]{1,2})+")
_LONGEST_LABEL = 5  # in words. A longer one is prose too


class ReadLine(Struct, frozen=True):
    """A line of a paste, with its rolls, and the `prose` that is left without them.

    `unread` has the words around each figure that is neither in a roll nor plainly harmless.
    """

    line: PastedLine
    rolls: tuple[PostedRoll, ...] = ()
    prose: str = ""
    unread: tuple[str, ...] = ()

    @property
    def doubts(self) -> list[str]:
        return [f"“{each}” may be a roll, and was not read." for each in self.unread]


def read_paste(text: str) -> list[ReadLine]:
    """Returns the lines of posted text. Quotations of other posts are left out."""
    return read_lines(without_quotations(pasted_lines(text)))


def read_lines(
    lines: Sequence[PastedLine], words: tuple[str, ...] = (), names: Sequence[str] = ()
) -> list[ReadLine]:
    """Returns each line with its rolls, and with an account of its other figures.

    `words` are further names of rolls, such as a sheet's skills. `names` are those of the combatants.
    """
    read, left, above, asked = list[ReadLine](), list[str](), "", ""
    for line in _joined([replace(each, text=respelled(each.text)) for each in lines]):
        if line.spoken is not None:
            read.append(ReadLine(line, (), line.spoken))
            left.append("")
            continue
        found, rest = _read_line(line, above, words)
        read.append(_as_a_reply(found, asked))
        left.append("" if is_furniture(line.text) or author_in(line.text) else rest)
        above = "" if found.rolls else line.text[_label_start(line.text) :] if line.text else above
        request = _REQUESTED.search(rest)
        asked = request[1] if request else "" if found.rolls else asked
    stems = [stem[-1] for name in names if (stem := re.findall(r"[^\W\d]+", name.lower()))]
    for place, rest in enumerate(left):
        near = [roll for each in read[place : place + 4] for roll in each.rolls]
        read[place] = replace(read[place], unread=tuple(unread_figures(rest, near, stems)))
    return read


def _as_a_reply(line: ReadLine, asked: str) -> ReadLine:
    """Gives a bare "rolled 15" the dice that were asked of a bot before it, if they can make that."""
    if not asked or len(line.rolls) != 1 or line.rolls[0].dice or line.rolls[0].faces:
        return line
    reply = replace(checked(asked, (), line.rolls[0].total), label=line.rolls[0].label)
    return line if reply.doubt else replace(line, rolls=(reply,))


def _joined(lines: Sequence[PastedLine]) -> list[PastedLine]:
    """Joins the lines of a roll that its roller prints on several."""
    joined: list[PastedLine] = []
    for line in lines:
        last = len(joined) - 1 - (len(joined) > 1 and not joined[-1].raw.strip())
        above = joined[last] if joined else line
        continues = _CONTINUES.match(line.text) and _HAS_DICE.search(above.text)
        leads_to_faces = above.text.endswith((":", "gets", "got", "rolls", "rolled"))
        if (
            joined
            and len(above.text) < 500
            and (continues or (leads_to_faces and _FACES_LINE.fullmatch(line.text)))
        ):
            joined[last:] = [replace(above, raw=f"{above.raw}\n{line.raw}", text=f"{above.text} {line.text}")]
        else:
            joined.append(line)
    return joined


def _read_line(line: PastedLine, above: str, words: tuple[str, ...]) -> tuple[ReadLine, str]:
    """Returns the line with its rolls, and all of its text that is in none of them."""
    if not re.search("[0-9]", line.text):
        return ReadLine(line, (), line.text), ""
    text, rolls, prose, position = tidied(line.text), list[PostedRoll](), list[str](), 0

    def read_by_hand(stretch: str) -> str:
        """Takes the rolls out of some text, and returns what follows the last of them."""
        at = 0
        for typed in typed_rolls(stretch, words):
            rolls.append(typed.roll)
            prose.append(stretch[at : typed.start])
            at = typed.end
        return stretch[at:]

    printed = list(printed_rolls(text))
    for found, following in zip(printed, [*printed[1:], None], strict=False):
        if found.start < position:  # it is in the working of the one before
            continue
        before, end = text[position : found.start], found.end
        if found.roll.who or found.roll.label:
            prose.append(read_by_hand(before))
            label = found.roll.label
        else:
            start = _label_start(before)
            prose.append(read_by_hand(before[:start]))
            label, end = _label(before[start:], text, found, following)
            if len(label.split()) > _LONGEST_LABEL:
                prose.append(label)
            if not (label or rolls) and _is_heading(above):
                label = _FILLER.sub("", above)
        rolls.append(replace(found.roll, label=label))
        comment = _COMMENT.match(text, end)
        position = comment.end() if comment else end
    prose.append(read_by_hand(text[position:]))
    shared = re.split(" ?[,/] ?", rolls[0].label) if rolls else []
    if len(shared) == len(rolls) > 1 and not any(each.label for each in rolls[1:]):  # "Attack, damage: …"
        rolls = [replace(each, label=label) for each, label in zip(rolls, shared, strict=True)]
    return ReadLine(line, tuple(rolls), _sentences(prose) if rolls else line.text), " ¦ ".join(prose)


def _label_start(before: str) -> int:
    """Returns where the last clause begins, in the text that comes before a roll."""
    offset = max(0, len(before) - 300)
    clause = _FILLER.sub(lambda found: found[0] if not found.start() else "", before[offset:])
    ends = [found.end() for found in _SENTENCE_END.finditer(clause)]
    ends += [found.end() for found in re.finditer(r"[0-9%)], ", clause)]
    return offset + max(ends, default=0)


def _label(clause: str, text: str, found: Match, following: Match | None) -> tuple[str, int]:
    """Returns a roll's label, from before it or else from after it, and where the roll then ends."""
    label = _FILLER.sub("", clause).strip()
    label = re.sub(r"(?i)^(?:roll(?:ing|ed|s)?|for)(?: for)? ", "", label)
    after = _LABEL_AFTER.match(text, found.end)
    if after and not label and not (following and following.start - after.end() < 2):
        return (after[1] or after[2] or after[3]).strip(), after.end()
    return label, found.end


def _is_heading(text: str) -> bool:
    """Whether a line is short enough, and so worded, as to be the label of a roll on the next one."""
    named = re.search(rf"(?i)\b(?:{ROLL_WORDS})\b", text) and not text.endswith((".", "!"))
    return len(text.split()) <= _LONGEST_LABEL and bool(text.endswith(":") or named)


def _is_scrap(piece: str) -> bool:
    most = 4 if piece[:1].islower() else 1 if piece.endswith((".", "!", "?")) else 2
    return len(piece.split()) <= most


def _sentences(pieces: list[str]) -> str:
    """Joins what was left between rolls, without the scraps that only linked one roll to the next."""
    kept = (re.sub(r"^[\s.,;:!)\]|·-]+|[\s,;(\[|·-]+$", "", piece) for piece in pieces)
    return one_line(" ".join(piece for piece in kept if not _is_scrap(piece)))
