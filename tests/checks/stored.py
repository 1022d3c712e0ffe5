"""Faults in a stored notebook that would let nbval pass without comparing everything."""

import re

EXEMPTING_COMMENT = re.compile(r"#\s*(NBVAL_|PYTEST_VALIDATE_)")


def code_cells(notebook):
    """The code cells, numbered as a run from the top would number them."""
    return enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), start=1)


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def order_faults(notebook):
    for number, cell in code_cells(notebook):
        if cell.execution_count != number:
            yield (
                f"code cell {number} has execution count {cell.execution_count}: it was cleared "
                "or run out of order; run `make refresh`"
            )


def exemption_faults(notebook):
    for number, cell in code_cells(notebook):
        tags = [tag for tag in cell.metadata.get("tags", []) if re.match("nbval|raises|skip", tag)]
        if tags or EXEMPTING_COMMENT.search(cell.source):
            yield f"code cell {number} is exempt from nbval's comparison"


def table_faults(notebook):
    for number, cell in code_cells(notebook):
        for output in cell.outputs:
            page = output.get("data", {}).get("text/html", "")
            shown = page if "<table" in page and "<script" not in page else text_of(output)
            if "..." in shown:
                yield f"code cell {number} hides rows, columns or text behind '...'"


def cleared_faults(stored, fresh):
    if fresh and not stored:
        yield "the cell has output, but its stored outputs were cleared; run `make refresh`"
