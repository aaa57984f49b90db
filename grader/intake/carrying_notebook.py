"""Carrying work into a notebook, cell by cell."""

import json

from grader.intake.carrying import Carried, carried

CELL_END = "\n# ==== the end of a cell ====\n"


def carried_into_notebook(old_source: str, notebook: str, class_name: str) -> Carried:
    """The result's source is the notebook's JSON. Text cells and outputs stay as they are."""
    book = json.loads(notebook)
    cells = [cell for cell in book["cells"] if cell["cell_type"] == "code"]
    result = carried(old_source, CELL_END.join("".join(cell["source"]) for cell in cells), class_name)
    for cell, text in zip(cells, result.source.split(CELL_END), strict=True):
        cell["source"] = text.splitlines(keepends=True)
    result.source = json.dumps(book, ensure_ascii=False, indent=1) + "\n"
    return result
