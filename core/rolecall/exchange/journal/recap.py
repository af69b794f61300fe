"""A recap of the journal for the players, for a forum or for paper."""

from collections.abc import Collection, Iterator, Sequence

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from rolecall.errors import RolecallError
from rolecall.exchange.forum_text import markup_for
from rolecall.exchange.journal import markdown
from rolecall.exchange.markup_writer import Markdown, Markup
from rolecall.exchange.players_copy import PlayersCopy
from rolecall.journal.pages import Page, date_in_words

HAPPENED = "What happened"


def recap(copy: PlayersCopy, ids: Collection[str], format: str) -> str:
    """Returns those of these pages that the players' copy has, oldest first, in a forum's format."""
    markup, blocks, directory = markup_for(format), [], copy.directory
    shared = _shared(copy, ids)
    for page in shared:
        blocks.append([markup.title(page.name)])
        if page.kind == "entry" and page.date:
            blocks[-1].append(markup.italic(date_in_words(page.date)))
        tree = SyntaxTreeNode(markdown.tokens(page.text, directory))
        blocks += [list(_lines(node, markup)) for node in tree.children]
        if page.events:
            told = [directory.plain(event.sentence) for event in page.events]
            blocks.append([markup.heading(HAPPENED), markup.items(told)])
    return markup.document(shared[0].name, blocks)


def for_paper(copy: PlayersCopy, ids: Collection[str]) -> str:
    """Returns the same as `recap` in Markdown, but with each page's own tables and nested lists."""
    markup, blocks, directory = Markdown(), [], copy.directory
    for page in _shared(copy, ids):
        blocks.append(markup.title(page.name).removeprefix("#"))
        if page.kind == "entry" and page.date:
            blocks.append(markup.italic(date_in_words(page.date)))
        blocks.append(directory.rewritten(page.text, lambda link: markup.escaped(link.words)))
        if page.events:
            told = [directory.plain(event.sentence) for event in page.events]
            blocks += [markup.heading(HAPPENED), markup.items(told)]
    return "\n\n".join(blocks)


def _shared(copy: PlayersCopy, ids: Collection[str]) -> list[Page]:
    if shared := [page for page in copy.pages if page.id in ids]:
        return shared
    raise RolecallError("That is for the GM alone, so it has no recap.")


def _lines(node: SyntaxTreeNode, markup: Markup) -> Iterator[str]:
    """Yields a block's lines. Forums share so little that nested lists and tables become plain lines."""
    plain = Markup()
    match node.type:
        case "heading":
            yield markup.heading(" ".join(_lines(node.children[0], plain)))
        case "blockquote":
            yield markup.quoted("\n".join(line for child in node.children for line in _lines(child, plain)))
        case "fence" | "code_block":
            yield markup.quoted(node.content.rstrip("\n"))
        case "bullet_list" | "ordered_list":
            yield from _list_lines(node, markup)
        case "tr":
            cells = " · ".join(" ".join(_lines(cell, plain)).strip() for cell in node.children)
            yield markup.strong(cells) if node.children[0].type == "th" else markup.line("", cells)
        case "inline":
            yield from _inline_lines(node.to_tokens()[0].children or [], markup)
        case _:
            for child in node.children:
                yield from _lines(child, markup)


def _list_lines(node: SyntaxTreeNode, markup: Markup) -> Iterator[str]:
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        first, *rest = list(_lines(item, markup)) or [""]
        yield (f"{number}. " if node.type == "ordered_list" else "- ") + first
        yield from (f"   {line}" for line in rest)


def _inline_lines(found: Sequence[Token], markup: Markup) -> Iterator[str]:
    runs: list[tuple[str, bool, bool]] = []  # text, and whether it is bold and italic
    bold = italic = 0
    address = ""
    for token in [*found, Token("softbreak", "", 0)]:
        bold += token.nesting * (token.tag == "strong")
        italic += token.nesting * (token.tag == "em")
        words = token.meta["link"].words if token.type == markdown.LINK_TOKEN else token.content
        if token.type == "link_open":
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close" and address:
            words = f" ({address})"
        elif token.type == "s_open":
            words = "(struck out: "
        elif token.type == "s_close":
            words = ")"
        if token.type in ("softbreak", "hardbreak"):
            yield markup.styled(runs)
            runs = []
        elif runs and runs[-1][1:] == (bold > 0, italic > 0):
            runs[-1] = (runs[-1][0] + words, *runs[-1][1:])
        elif words:
            runs.append((words, bold > 0, italic > 0))
