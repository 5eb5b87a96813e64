"""A page of the manual, from Markdown to lines that can be shown, searched and read aloud."""

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from game.ui.ink import BOLD, DIM, KEY, TEXT, Ink, Row, plain, text_of
from game.ui.parts import Heading, Line, Prose, table

_INKS = {"strong": BOLD, "em": BOLD, "code_inline": KEY}


def _row(node: SyntaxTreeNode, ink: Ink = TEXT) -> Row:
    ink = _INKS.get(node.type, ink)
    if node.children:
        return tuple(span for child in node.children for span in _row(child, ink))
    if node.type in ("softbreak", "hardbreak"):
        return plain(" ")
    return plain(node.content, ink) if node.token else ()


def _table(node: SyntaxTreeNode) -> list[Line]:
    """Past two columns there is no room side by side, so each further cell carries its heading."""
    head, *body = (row.children for part in node.children for row in part.children)
    names = [text_of(_row(cell)) for cell in head]
    rows = []
    for first, *others in body:
        note: Row = ()
        for name, cell in zip(names[1:], others, strict=True):
            if text_of(row := _row(cell)):
                lead = f"{name}: " if len(others) > 1 and name else ""
                note += (("  " if note else "", TEXT), (lead, DIM), *row)
        rows.append((_row(first, BOLD), (), note))
    return [Prose(plain(names[0], DIM)), *table(rows)] if names[0] else [*table(rows)]


def _block(node: SyntaxTreeNode) -> list[Line]:
    match node.type:
        case "heading":
            return [Heading(text_of(_row(node)))]
        case "table":
            return _table(node)
        case "bullet_list" | "ordered_list":
            return [
                Prose(_row(item), "• " if node.type == "bullet_list" else f"{number}. ")
                for number, item in enumerate(node.children, 1)
            ]
        case "fence" | "code_block":
            return [Prose(plain(line, KEY), "  ") for line in node.content.splitlines()]
    return [Prose(_row(node))]


def manual_lines(text: str) -> list[Line]:
    tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(text))
    lines: list[Line] = []
    for node in tree.children:
        lines += _block(node)
        if node.type != "heading":
            lines.append(Prose(()))
    return lines[:-1]
