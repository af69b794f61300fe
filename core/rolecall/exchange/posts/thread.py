"""Cuts a pasted thread into posts, and finds whose each one is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rolecall.exchange.posts import layout
from rolecall.exchange.posts.mentions import parts_of, plain
from rolecall.exchange.posts.rolls import ReadLine
from rolecall.structs import replace

_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b")
_TIME_FIRST = r"(?:\[[^\]]{0,24}[0-9]:[0-9]{2}[^\]]{0,6}\] )?"
_LABELLED = re.compile(
    _TIME_FIRST
    + r"[-=\s\[(@]*(?P<name>[^:()\[\]]{1,80}?)(?: ?\((?P<other>[^()]{1,60})\))?(?:[-=\s\])]*$|\]?: ?"
    r"| [-–—] |\] )"
)


@dataclass
class RawPost:
    """The lines of one post. `who` is 0 where nothing says whose it is."""

    who: int = 0
    author: str = ""
    lines: list[ReadLine] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    from_forum: bool = False  # the forum's own line opened it

    @property
    def text(self) -> str:
        """The post as it was pasted, without the furniture that follows it."""
        last = max((n for n, line in enumerate(self.lines) if line.prose or line.rolls), default=-1)
        return "\n".join(line.line.raw for line in self.lines[: last + 1]).strip("\n")

    @property
    def is_empty(self) -> bool:
        return not any(line.prose or line.rolls for line in reversed(self.lines))

    @property
    def has_rolls(self) -> bool:
        return any(line.rolls for line in self.lines)


class Cast:
    """The names that stand for each player's character: theirs or part of it, and the player's own."""

    def __init__(
        self, characters: Mapping[int, str], players: Mapping[int, str], authors: Mapping[str, int]
    ) -> None:
        self._whole = {plain(name): who for who, name in characters.items()}
        self._parts: dict[str, set[int]] = {}
        self._players: dict[str, set[int]] = {}
        for who, name in characters.items():
            for part in {*parts_of(name), *(plain(word) for word in name.split() if parts_of(word))}:
                self._parts.setdefault(part, set()).add(who)
        for name, who in (*((name, who) for who, name in players.items()), *authors.items()):
            if who in characters and plain(name):
                self._players.setdefault(plain(name), set()).add(who)

    def character(self, name: str) -> int:
        """Returns the one character whom a name stands for, or 0."""
        found = self._parts.get(plain(name), set())
        return self._whole.get(plain(name)) or (min(found) if len(found) == 1 else 0)

    def poster(self, name: str) -> int:
        """Returns the one character whom a name stands for, or whose player it is, or 0."""
        for each in (name, *re.split(r"[()/|]| as ", name.replace("_", " "))):
            found = self._players.get(plain(each), set())
            if who := self.character(each) or (min(found) if len(found) == 1 else 0):
                return who
        return 0

    def subject(self, text: str) -> int:
        """Returns the character whose name opens a sentence about them, or 0."""
        words = text.split()[:7]
        for count in range(len(words) - 1, 0, -1):
            name = re.sub("['’]s$|,$", "", " ".join(words[:count]))
            if (
                name[-1:].isalnum()
                and name[0].isalnum()
                and words[count][0].islower()
                and (who := self.character(name))
            ):
                return who
        return 0


def split_thread(lines: Sequence[ReadLine], cast: Cast) -> list[RawPost]:
    """Returns the posts in the order in which they were pasted."""
    posts = [RawPost()]
    for number, line in enumerate(lines):
        text, post = line.line.text, posts[-1]
        if text and line.line.spoken is None:
            following = [each.line.text for each in lines[number + 1 : number + 4] if each.line.text]
            if (author := _author(line, following, cast)) is not None:
                is_title = author == text and not cast.poster(author)  # such as a rank, under the name
                if not (post.from_forum and post.is_empty and (is_title or post.author == author)):
                    posts.append(RawPost(cast.poster(author), author, from_forum=True))
                line = replace(line, prose="")
            elif not line.rolls and layout.is_furniture(text):
                line = replace(line, prose="")
            elif named := _named(text, cast):
                _begin(posts, named[0])
                line = replace(line, prose=line.prose.removeprefix(named[1].strip()).strip(" 🎲"))
            elif roller := next((roll.who for roll in line.rolls if roll.who), ""):
                _follow_roller(posts, roller, cast.poster(roller))
            elif (
                (who := _subject(text, post, cast))
                and who != post.who
                and _opens_post(lines, number, post, cast)
            ):
                if post.from_forum and post.who:
                    posts.append(RawPost(who, doubts=["No author's name opens this post. Is it theirs?"]))
                else:
                    _begin(posts, who)
                    if posts[-1].from_forum:
                        post.doubts.append(
                            f"“{post.author}” is no player's name. This goes by the character named first."
                        )
        posts[-1].lines.append(line)
    return posts


def _subject(text: str, post: RawPost, cast: Cast) -> int:
    """Returns whom a line is about. In a post that is nobody's yet, an apology may come first."""
    sentences = [text] if post.who or post.has_rolls else re.split(r"(?<=[a-z][.!?]) ", text, maxsplit=2)
    return next(filter(None, map(cast.subject, sentences)), 0)


def _author(line: ReadLine, following: list[str], cast: Cast) -> str | None:
    """Returns the author of the post that a line opens: by its wording, or as a name above a profile."""
    text = line.line.text
    if line.rolls or layout.is_furniture(text):
        return None
    if (author := layout.author_in(text)) is not None:
        return author
    is_name = len(text.split()) <= 4 and not re.search(r"[.!?:\"”]$", text)
    under = [each for each in following if each.lower() not in ("app", "bot")]
    titled = cast.poster(text) and under and len(under[0].split()) <= 5 and under[0][-1].isalpha()
    return text if is_name and any(map(layout.is_profile, under[: 2 if titled else 1])) else None


def _named(text: str, cast: Cast) -> tuple[int, str] | None:
    """Returns whom a line opens with, as a heading or before a colon, and the words that name them."""
    if not (found := _LABELLED.match(text.replace("🎲", ""))):
        return None
    who = cast.poster(found["name"]) or cast.poster(found["other"] or "")
    is_shout = not found["name"][-1].isalnum() or found["name"][0] in "\"“'‘"
    return (who, found[0]) if who and not is_shout else None


def _begin(posts: list[RawPost], who: int) -> None:
    """Begins a character's post, unless the current one is theirs, or is waiting to be told whose it is."""
    post = posts[-1]
    if post.from_forum and (post.is_empty or not (post.who or post.has_rolls)):
        post.who = who
    elif post.who != who:
        posts.append(RawPost(who))


def _follow_roller(posts: list[RawPost], roller: str, who: int) -> None:
    """Puts a roll that names who made it in that person's post."""
    post = posts[-1]
    if who and not post.who and not post.has_rolls:
        post.who = who
    elif who:
        _begin(posts, who)
    elif plain(roller) != plain(post.author) and not any(
        roll.who == roller for line in post.lines for roll in line.rolls
    ):
        if post.has_rolls:
            posts.append(RawPost(author=roller))
        elif post.who:
            post.doubts.append(f"The dice were rolled by “{roller}”. Is that this player?")
        else:
            post.author = roller


def _opens_post(lines: Sequence[ReadLine], start: int, post: RawPost, cast: Cast) -> bool:
    """Whether a sentence about a character begins their own post, and does not just mention them."""
    if not post.who and not post.has_rolls:
        return True
    if lines[start].rolls and not (
        post.from_forum or post.is_empty or _FIRST_PERSON.search(lines[start].prose)
    ):
        return True
    if not post.has_rolls and (post.from_forum or lines[start - 1].line.raw.strip()):
        return False
    for offset, line in enumerate(lines[start : start + 40]):
        text = line.line.text
        if offset and text and (_named(text, cast) or layout.author_in(text) or layout.is_profile(text)):
            break
        if line.rolls:
            return True
    return not post.from_forum and not lines[start - 1].line.raw.strip()
