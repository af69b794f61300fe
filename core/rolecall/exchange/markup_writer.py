"""Writes plain text, Markdown, BBCode, HTML and the markups of RPoL and Discord.

Each method escapes the text that it is given.
"""

import html
import re
from collections.abc import Sequence

from rolecall.text import one_line, printable

# BBCode has no escape that all forums share. A zero-width space after the bracket works on every one.
BREAKER = "\u200b"

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2330; background: #fff; max-width: 46em;
       margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h2 { margin: 1.6em 0 .4em; border-bottom: 3px solid #35507a; break-after: avoid; }
h3 { margin: 1.1em 0 .3em; color: #35507a; font-size: .95em; letter-spacing: .06em; break-after: avoid; }
p, ul { margin: .2em 0; }
b { color: #35507a; }
blockquote { margin: .3em 0; padding: .4em 1em; border-left: 3px solid #b9c4d6; background: #f4f6fa;
             white-space: pre-wrap; }
"""


class Markup:
    """Writes plain text, and is the base class of the other markups."""

    longest = 0  # the most characters in one message, or 0 where there is no limit
    _bold = _italics = "{}"  # the marks round such words
    _line_end = ""

    def escaped(self, text: str) -> str:
        """Returns the text so that none of it reads as markup."""
        return text

    def styled(self, runs: Sequence[tuple[str, bool, bool]]) -> str:
        """Returns a line of several runs, each with its words and whether they are bold and italic."""
        line = ""
        for text, bold, italic in runs:
            if not (words := self.escaped(text.strip())):
                line += text
                continue
            words = self._italics.format(words) if italic else words
            words = self._bold.format(words) if bold else words
            line += (" " if text[0].isspace() else "") + words + (" " if text[-1].isspace() else "")
        return line + self._line_end

    def strong(self, text: str) -> str:
        """Returns a line in bold."""
        return self._bold.format(self.escaped(one_line(text))) + self._line_end

    def spoken(self, text: str) -> str:
        """Returns a line of someone's prose, in quotation marks and italics."""
        return self.italic(f"“{one_line(text)}”")

    def italic(self, text: str) -> str:
        """Returns a line in italics."""
        return self._italics.format(self.escaped(one_line(text))) + self._line_end

    def title(self, text: str) -> str:
        return f"=== {one_line(text)} ==="

    def heading(self, text: str) -> str:
        return f"--- {one_line(text)} ---"

    def line(self, label: str, value: str) -> str:
        """Returns a "label: value" line, or just the value if there is no label."""
        return one_line(f"{label}: {value}" if label else value)

    def items(self, values: Sequence[str]) -> str:
        """Returns a bulleted list."""
        return "\n".join(f"- {one_line(value)}" for value in values)

    def quoted(self, text: str) -> str:
        """Returns a block quotation that keeps the text's line breaks."""
        return "\n".join(f"> {line}" if line else ">" for line in _lines(text))

    def document(self, title: str, blocks: Sequence[Sequence[str]]) -> str:
        """Joins blocks, each a group of lines that belong together, into a whole document."""
        return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


class _ForumMarkup(Markup):
    """A markup with bold and italics, in which it writes its titles, headings and labels."""

    def title(self, text: str) -> str:
        return self.strong(text)

    def heading(self, text: str) -> str:
        return self._bold.format(self._italics.format(self.escaped(one_line(text))))

    def line(self, label: str, value: str) -> str:
        label = self._bold.format(f"{self.escaped(one_line(label))}:") + " " if label else ""
        return f"{label}{self.escaped(one_line(value))}".rstrip() + self._line_end


class Markdown(_ForumMarkup):
    _bold, _italics, _line_end = "**{}**", "*{}*", "  "

    def escaped(self, text: str) -> str:
        text = re.sub(r"[\\`*_\[\]<>&~|#$^]|%(?=%)|(?<=%)%", r"\\\g<0>", text)
        return re.sub(r"^(\d*)([.)](?<=\d.)|(?<!\d)[-+=])", r"\1\\\2", text)

    def title(self, text: str) -> str:
        return f"## {self.escaped(one_line(text))}"

    def heading(self, text: str) -> str:
        return f"### {self.escaped(one_line(text))}"

    def items(self, values: Sequence[str]) -> str:
        return "\n" + "".join(f"- {self.escaped(one_line(value))}\n" for value in values)

    def quoted(self, text: str) -> str:
        kept = (
            re.sub(r"^[ \t]| $", lambda s: f"&#{ord(s[0])};", self.escaped(line)) for line in _lines(text)
        )
        return "\n".join(f"> {line}  " if line else ">" for line in kept) + "\n"

    def document(self, title: str, blocks: Sequence[Sequence[str]]) -> str:
        return "\n\n".join("\n".join(block).rstrip() for block in blocks if block) + "\n"


class Discord(Markdown):
    """Writes Discord's Markdown, which keeps line breaks, has no entities, and pings whoever is named."""

    longest = 2_000

    def escaped(self, text: str) -> str:
        """A web address is left alone, since Discord would keep a backslash in it."""
        marks = r"(https?://[\w./:?=&%#~+-]+)|[\\`*_~|<]|\](?=\()|^[-#>]"
        text = re.sub(marks, lambda found: found[1] or f"\\{found[0]}", text)
        return re.sub(r"@(?=everyone|here)", f"@{BREAKER}", text)

    def items(self, values: Sequence[str]) -> str:
        return super().items(values).strip("\n")

    def quoted(self, text: str) -> str:
        return "\n".join(f"> {self.escaped(line)}" for line in _lines(text))

    def document(self, title: str, blocks: Sequence[Sequence[str]]) -> str:
        return re.sub(r"(?m)(?<=\S)  $", "", super().document(title, blocks))


class BBCode(_ForumMarkup):
    """Writes only the tags that phpBB, SMF and XenForo all show alike."""

    longest = 20_000 - 100  # SMF's, less room to close and reopen a list or quotation
    _bold, _italics = "[b]{}[/b]", "[i]{}[/i]"

    def escaped(self, text: str) -> str:
        """It breaks up tags, and the "8)" of which SMF makes a smiley."""
        return re.sub(r"\[(?![\d(])|(?<!\w)8(?=\))", rf"\g<0>{BREAKER}", text)

    def items(self, values: Sequence[str]) -> str:
        return "\n".join(["[list]", *(f"[*]{self.escaped(one_line(value))}" for value in values), "[/list]"])

    def quoted(self, text: str) -> str:
        return "[quote]" + "\n".join(map(self.escaped, _lines(text))) + "[/quote]"


class SimpleHtml(_ForumMarkup):
    """Writes a fragment with only <b>, <i> and plain line breaks, for RPoL and blog comments."""

    longest = 51_200
    _bold, _italics = "<b>{}</b>", "<i>{}</i>"

    def escaped(self, text: str) -> str:
        return html.escape(text, quote=False)

    def items(self, values: Sequence[str]) -> str:
        return self.escaped(super().items(values))

    def quoted(self, text: str) -> str:
        return self.escaped(super().quoted(text))


class Html(Markup):
    """Writes sheets as a whole web page."""

    def escaped(self, text: str) -> str:
        return html.escape(text)

    def title(self, text: str) -> str:
        return f"<h2>{self.escaped(one_line(text))}</h2>"

    def heading(self, text: str) -> str:
        return f"<h3>{self.escaped(one_line(text))}</h3>"

    def line(self, label: str, value: str) -> str:
        label = f"<b>{self.escaped(one_line(label))}:</b> " if label else ""
        return f"<p>{label}{self.escaped(one_line(value))}</p>"

    def items(self, values: Sequence[str]) -> str:
        return "<ul>" + "".join(f"<li>{self.escaped(one_line(value))}</li>" for value in values) + "</ul>"

    def quoted(self, text: str) -> str:
        return "<blockquote>" + "<br>".join(map(self.escaped, _lines(text))) + "</blockquote>"

    def document(self, title: str, blocks: Sequence[Sequence[str]]) -> str:
        return (
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{self.escaped(one_line(title))}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n"
            f"{super().document(title, blocks)}</body>\n</html>\n"
        )


MARKUPS = {
    "text": Markup(),
    "markdown": Markdown(),
    "discord": Discord(),
    "bbcode": BBCode(),
    "simple-html": SimpleHtml(),
    "html": Html(),
}


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", printable(text))
