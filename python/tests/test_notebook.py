"""Notebooks, run in a real kernel."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

EXAMPLE = Path(__file__).parents[2] / "examples/delete_nim.ipynb"


def outputs(notebook, **options):
    NotebookClient(notebook, timeout=300, **options).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_example_goes_from_rules_to_a_plot_to_a_proof():
    shown = [own.get("data", own) for own in outputs(nbformat.read(EXAMPLE, as_version=4))]
    plot = next(place for place, own in enumerate(shown) if "image/png" in own)
    later = [own.get("text/plain", "") for own in shown[plot:]]
    assert any(text.startswith("# proved") and "v2((x | y) + 1)" in text for text in later)
    assert any("1 proved: all as expected" in own.get("text/html", "") for own in shown[plot:])
    assert any("refuted at (1, 1)" in text for text in later)


def test_a_cell_shows_its_errors_at_their_lines():
    cells = [
        "%load_ext mexcheck",
        "%%mexcheck\nclaim a: true\nclaim b: nonsense",
        "%%mexcheck --after nothing\nclaim a: true",
        "%%mexcheck --set k=5 --upto 7\nparam k in 1..2\nclaim a for n in 1..: gcd(n, k) <= k",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    in_rules, in_flags, checked = outputs(notebook, allow_errors=True)
    assert in_rules.traceback[0].startswith("error[name]")
    assert "<cell>:3:10" in in_rules.traceback[1]
    assert "`nothing` is no variable" in in_flags.evalue
    assert checked.data["text/plain"].startswith("a [k = 5]: checked up to 7")
