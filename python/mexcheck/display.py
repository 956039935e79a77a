"""How results draw themselves in IPython and Jupyter."""

from collections.abc import Iterable
from html import escape

LEFT = "text-align: left; vertical-align: top"


class ShownAsText:
    """In IPython it shows as it prints, and not as a list of its fields."""

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return {"text/plain": str(self)}


def preformatted(text: str) -> str:
    style = "margin: 0; font-family: monospace; white-space: pre-wrap; background: none"
    return f'<pre style="{style}">{escape(text)}</pre>'


def verbatim(text: str) -> str:
    """Inline. Jupyter would take dollar signs outside `code` for mathematics."""
    return f'<code style="font: inherit; color: inherit; background: none; padding: 0">{escape(text)}</code>'


def row(cells: Iterable[str], *, headings: int = 0, style: str = "") -> str:
    """The cells are HTML, and the first few are headings."""
    tags = (("th" if index < headings else "td", cell) for index, cell in enumerate(cells))
    return "<tr>" + "".join(f'<{tag} style="{style}">{cell}</{tag}>' for tag, cell in tags) + "</tr>"


def table(rows: Iterable[str], caption: str) -> str:
    return f"<table>{''.join(rows)}</table><p>{verbatim(caption)}</p>"
