"""Turns a web page, such as Rolecall's own HTML export, into the plain text that the sheet reader takes."""

import re
from html.parser import HTMLParser

from rolecall.exchange.reading.gm_labels import secrets_as_comments
from rolecall.text import one_line

_START = re.compile(
    r"(?i)\s*+(?:<\?xml[^<>]*+>\s*+)?(?:<!--.{0,400}?-->\s*+)*+"
    r"<(?:!doctype html|html|head|meta|body|div|p|table|h[1-6]|ul|section|article)\b"
)
_HIDDEN = {"style", "script", "title", "nav", "noscript", "template"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_PARAGRAPHS = {"p", "table", "hr", "section", "article", "pre", *_HEADINGS}
_LINES = {"div", "li", "tr", "ul", "ol", "dt", "dl", "blockquote", "caption"}


def is_html(text: str) -> bool:
    """Returns whether the text is a page, or a fragment whose line breaks come from its tags."""
    return bool(_START.match(text))


def plain_text(markup: str) -> str:
    """Returns the page as text, with headings as banners, lists as bullets and tables in tabs."""
    page = _Page()
    # A "<" that opens no complete tag is text. Left as it is, each one would be searched to the page's end.
    markup = re.sub(r"^\s*<\?xml[^<>]*>", "", markup)
    markup = re.sub(r"<!--(?:[^-<]|-(?!->)|<(?!!--))*+-->", "", markup)
    markup = secrets_as_comments(markup, "&lt;!--", "--&gt;")
    page.feed(re.sub(r"<(?!(?:/?[a-zA-Z]|!(?i:doctype))[^<>]*+>)", "&lt;", markup))
    page.close()
    page.end_line()
    return "\n".join(page.lines).strip("\n") + "\n"


class _Page(HTMLParser):
    """Collects a page's lines."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._in_row = False
        self._prefix = ""
        self._hidden = self._in_notes = self._in_pre = self._gap = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _HIDDEN:
            self._hidden = True
        elif tag == "tr":
            self._end_row()
            self.end_line()
            self._in_row = True
        elif self._in_row:
            self._pieces.append("\0" if tag in ("td", "th") else " " if tag in ("br", "p", "li") else "")
        elif tag == "br":
            self.end_line(keep_empty=True)
        elif tag in _PARAGRAPHS or tag in _LINES:
            self.end_line()
            self._gap = self._gap or tag in _PARAGRAPHS
            self._prefix = "- " if tag == "li" else self._prefix
            self._in_pre = self._in_pre or tag == "pre"
            self._in_notes = tag == "blockquote" and self.lines[-1:] == ["Notes:"]

    def handle_endtag(self, tag: str) -> None:
        if tag in _HIDDEN:
            self._hidden = False
        elif tag in ("tr", "table"):
            self._end_row()
            self._gap = tag == "table"
        elif not self._in_row and (tag in _PARAGRAPHS or tag in _LINES):
            if tag in _HEADINGS and (title := one_line("".join(self._pieces))):
                mark = "===" if tag <= "h2" else "---"
                self._pieces = [f"{mark} {title} {mark}"]
            self.end_line(keep_empty=self._in_notes)
            self._in_notes = self._in_pre = False

    def handle_data(self, data: str) -> None:
        first, *others = data.split("\n") if self._in_pre else [data]
        self._pieces += [] if self._hidden else [first]
        for line in others:
            self.end_line(keep_empty=True)
            self._pieces.append(line)

    def _end_row(self) -> None:
        if self._in_row:
            self._add("\t".join(map(one_line, "".join(self._pieces).split("\0")[1:])))
            self._pieces, self._in_row = [], False

    def end_line(self, keep_empty: bool = False) -> None:
        text, self._pieces = "".join(self._pieces), []
        if self._in_notes:
            self.lines.append(f"> {text}" if text else ">")
        elif one_line(text):
            self._add(text if self._in_pre else self._prefix + one_line(text))
            self._prefix = ""
        elif keep_empty:
            self._gap = True

    def _add(self, line: str) -> None:
        is_labelled = re.match(r"[^:]{1,30}:(?: |$)", line) and not line.startswith(("===", "Notes:"))
        if self._gap and not (
            is_labelled and self.lines and re.match(r"===|---|- |[^:]{1,30}:", self.lines[-1])
        ):
            self.lines.append("")
        self.lines.append(line)
        self._gap = False
