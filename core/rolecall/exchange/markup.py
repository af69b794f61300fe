"""Takes BBCode, HTML and Markdown out of one line, for every reader of pasted text.

What only looks like markup stays, as `<a gift>`, `[sic]` and `1d6*2` do.
"""

import html
import re
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from rolecall.text import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SHARED_TAGS = (
    "b|i|u|s|ul|ol|li|font|code|center|hr|table|tr|td|th|h[1-6]|sub|sup|tt|quote|spoiler|smaller|fieldset"
)
BBCODE_TAG = re.compile(
    rf"(?i)\[/?(?:{_SHARED_TAGS}|\*|list|size|colou?r|icode|left|right|indent|url|ooc|ic|bigger|user|mention"
    r"|dice|roll\w?|sblock|private)(?:=[^\[\]\\]{0,400}| \w{1,20}=[^\[\]\\]{0,200}| to [^\[\]\\]{0,200})?\]"
)
_HTML_NAME = re.compile(
    rf"{_SHARED_TAGS}|a|p|br|em|strong|span|div|big|small|pre|img|blockquote|del|ins|strike|mark|tbody|thead"
    r"|section|details|summary|dl|dt|dd|figure|figcaption|abbr|cite"
    # RPoL's own sizes and colours
    r"|large|larger|mono|(?:dark)?(?:red|blue|green)|orange|yellow|purple|brown|pink|aqua|gr[ae]y|black|white"
    r"|coral|gold|lime|navy|olive|royal|sienna|teal|violet|rose|tan|cyan|magenta|silver"
)
_BRACKETED = re.compile(r"</?[a-zA-Z][^<>]{0,2000}+>")
_UNESCAPED = re.compile(rf"(?<!\\){_BRACKETED.pattern}")  # in what may be Markdown
_ENTITY = re.compile(r"&#?\w{1,12};")
_MARKDOWN_SIGN = re.compile(r"[*_`\\]|~~|\]\(")
_TIMES = re.compile(r"(?<=[0-9)])\*(?=[0-9(])")  # between figures, a star multiplies


class _Tag(HTMLParser):
    """Tells whether something in angle brackets is a tag: a known name, with a value for any attribute."""

    is_real = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has_values = not attrs or any(value is not None for _, value in attrs)
        self.is_real = has_values and bool(_HTML_NAME.fullmatch(tag))

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(tag, [])


def _is_tag(text: str) -> bool:
    parser = _Tag()
    parser.feed(text)
    return parser.is_real


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Inline(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.startswith(("http:", "https:", "/", "#", "."))  # "[5](10)" is a face and a total

    return Inline("commonmark", {"html": False}).enable("strikethrough").disable(["text_join", "autolink"])


def has_html(text: str) -> bool:
    return "<" in text and any(map(_is_tag, _UNESCAPED.findall(text)))


def _without_tags(text: str, bracketed: re.Pattern[str] = _BRACKETED) -> str:
    def kept(tag: re.Match[str]) -> str:
        is_gap = tag[0].lower().startswith(("</td", "</th", "<br"))
        return " " if is_gap else "" if _is_tag(tag[0]) else tag[0]

    return bracketed.sub(kept, text) if "<" in text else text


def _unescaped(text: str) -> str:
    return printable(_ENTITY.sub(lambda code: html.unescape(code[0]), text))


def without_html(text: str) -> str:
    """Returns "<b>Tom &amp; Jo</b>" as "Tom & Jo"."""
    return _unescaped(_without_tags(text))


def without_bbcode(text: str) -> str:
    """Returns "[url=https://example.com]Tom[/url]" as "Tom"."""
    return BBCODE_TAG.sub(lambda tag: " " * tag[0].lower().startswith(("[/td", "[/th")), text)


def without_markdown(text: str) -> str:
    """Returns "**HP:** [7](#hp) \\*" as "HP: 7 *". Entities are read too."""
    if not _MARKDOWN_SIGN.search(text):
        return _unescaped(text)
    pieces = []
    for token in _markdown().parseInline(_TIMES.sub(r"\\*", text))[0].children or ():
        # People close bold where CommonMark can't, as in "**HP:**7", or on another line.
        is_text = token.type == "text"
        pieces.append(re.sub(r"\*{2,3}", "", token.content) if is_text else token.content)
    return printable("".join(pieces))


def without_markup(text: str) -> str:
    """Returns a line without any of the three."""
    return without_markdown(_without_tags(without_bbcode(text), _UNESCAPED))
