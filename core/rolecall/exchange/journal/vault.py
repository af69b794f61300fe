"""The journal as a folder of Markdown files with `[[links]]`, which Obsidian opens as a vault."""

import json
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.exchange import forum_text
from rolecall.exchange.files import file_name
from rolecall.exchange.journal import markdown
from rolecall.exchange.journal.recap import HAPPENED
from rolecall.exchange.markup_writer import Markdown
from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal import links, marks
from rolecall.journal.links import Directory, Link
from rolecall.journal.pages import Page, PageKind, is_front_page
from rolecall.model import Character, Tie
from rolecall.progress import watched
from rolecall.text import fold, unused_name, unused_name_among

_FOLDERS: dict[PageKind, str] = {
    "entry": "Journal",
    "place": "Places",
    "faction": "Factions",
    "other": "Pages",
}
_CHARACTERS = "Characters"
_OBSIDIANS_OWN = re.compile(r"(?P<kept>\\[^%]|`[^`]+`|<[a-z]+://[^ <>]+>)|[<$]|%{2,}")
_ANGLES = str.maketrans("<>", "\u2039\u203a")


def files(
    catalogue: Catalogue,
    pages: Sequence[Page],
    cast: Sequence[Character],
    ties: Sequence[Tie],
    directory: Directory,
) -> dict[str, str]:
    """Returns each file's text by its path. A link to anything else is written as its words."""
    titles = {page.id: f"{page.date} {page.name}" if page.kind == "entry" else page.name for page in pages}
    vault = _Vault(titles | {each.id: each.name for each in cast}, directory)
    found = {}
    for page in watched(pages):
        folder = "" if is_front_page(page) else f"{_FOLDERS[page.kind]}/"
        found[f"{folder}{vault.stems[page.id]}.md"] = "\n\n".join(vault.page(page)) + "\n"
    named = {each.id: each for each in cast}
    for each in cast:
        told = [
            f"{links.to(named[tie.source])} {tie.words} {links.to(named[tie.target])}"
            for tie in ties
            if each.id in (tie.source, tie.target) and {tie.source, tie.target} <= named.keys()
        ]
        blocks = [forum_text.sheets(catalogue, [each], "markdown").rstrip("\n"), *vault.section("Ties", told)]
        if each.gm_notes:
            blocks += ["### GM's notes", Markdown().quoted(each.gm_notes).rstrip("\n")]
        found[f"{_CHARACTERS}/{vault.stems[each.id]}.md"] = "\n\n".join(blocks) + "\n"
    return found


def with_pictures(texts: Mapping[str, str], picture: Callable[[str], bytes]) -> dict[str, str | bytes]:
    """Adds the files of the pictures that the texts show, and points the texts at them."""
    found: dict[str, str | bytes] = {}

    def filed(way_up: str, mark: re.Match[str]) -> str:
        if not (data := picture(mark[2])):
            return mark[1]
        path = f"Pictures/{mark[2][:16]}.{'png' if data[1:4] == b'PNG' else 'jpg'}"
        found[path] = data
        return f"![{mark[1]}]({way_up}{path})"

    for path, text in texts.items():
        found[path] = marks.PICTURE.sub(partial(filed, "../" * path.count("/")), text)
    return found


def save(parent: Path, title: str, contents: Mapping[str, str | bytes]) -> Path:
    """Writes the files into a new folder inside `parent`, so that nothing there is overwritten."""
    made = None
    try:
        folder = parent / unused_name(file_name(title, ""), (each.name for each in parent.iterdir()))
        folder.mkdir()
        made = folder
        for path, text in contents.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(text.encode() if isinstance(text, str) else text)
    except OSError as error:
        if made:
            with suppress(OSError):
                shutil.rmtree(made)
        raise RolecallError(f"Couldn't write in {parent}: {error.strerror or error}.") from error
    return folder


def _stem(title: str) -> str:
    """Returns a file's name, without anything that Obsidian forbids in a link."""
    return file_name(re.sub(r"[#^\[\]]|%{2,}", " ", title), "")


def _as_text(markdown_text: str) -> str:
    """Escapes what Rolecall shows as text, and Obsidian would take for HTML, a comment or mathematics."""
    return _OBSIDIANS_OWN.sub(
        lambda found: found["kept"] or "".join(f"\\{each}" for each in found[0]), markdown_text
    )


def _unembedded(line: str) -> str:
    """Obsidian would show the whole of a page in place of a link that follows an exclamation mark."""
    return re.sub(r"(?<!\\)!(?=\[\[)", r"\\!", line)


class _Vault:
    """Names the files, and writes links to them. Obsidian finds a file by its name in any folder."""

    def __init__(self, titles: Mapping[str, str], directory: Directory) -> None:
        self._directory = directory
        self.stems: dict[str, str] = {}
        taken: set[str] = set()
        for key, title in titles.items():
            self.stems[key] = unused_name_among(_stem(title), taken)
            taken.add(fold(self.stems[key]))

    def page(self, page: Page) -> Iterator[str]:
        """Yields the blocks of a page's file."""
        properties = [f"title: {json.dumps(page.name, ensure_ascii=False)}", f"type: {page.kind}"]
        properties += ([f"date: {page.date}"] if page.kind == "entry" else []) + (
            ["gm_only: true"] if page.gm_only else []
        )
        yield "\n".join(["---", *properties, "---"])
        if page.text.strip():
            yield "\n".join(self._lines(page.text)).strip("\n")
        yield from self.section(HAPPENED, [event.sentence for event in page.events])

    def _lines(self, text: str) -> Iterator[str]:
        kinds = markdown.lines_in(text, "table_open", "fence", "code_block")
        for number, line in enumerate(text.split("\n")):
            link = self._link_in_table if kinds.get(number) == "table_open" else self._link
            if kinds.get(number) in ("fence", "code_block"):
                yield self._directory.rewritten(line, link)
            else:
                yield _unembedded(self._directory.rewritten(line, link, _as_text))

    def section(self, title: str, lines: Sequence[str]) -> list[str]:
        """Returns a heading and a list of lines that hold links but no Markdown, or nothing for no lines."""
        linked = (self._directory.rewritten(line, self._link, Markdown().escaped) for line in lines)
        items = [f"- {_unembedded(each)}" for each in linked]
        return [f"### {title}", "\n".join(items)] if items else []

    def _link_in_table(self, link: Link) -> str:
        return re.sub(r"(?<!\\)\|", r"\\|", self._link(link))

    def _link(self, link: Link) -> str:
        if link.target and link.target.id not in self.stems:
            return Markdown().escaped(link.words)
        stem = self.stems[link.target.id] if link.target else _stem(link.name)
        words = re.sub("%(?=%)", "% ", links.label(link.words)).translate(
            _ANGLES
        )  # a link's words can't be escaped
        return f"[[{stem}]]" if words == stem else f"[[{stem}|{words}]]"
