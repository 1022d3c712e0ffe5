"""Hold each number in the prose against the numbers that the code shows, asserts or is given."""

import ast
import re
from decimal import Decimal
from typing import NamedTuple

from .stored import code_cells, text_of

WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
COUNTED = r"(?:updates|epochs|passes|mistakes|errors)\b"
NUMERAL = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?"
QUOTED = re.compile(
    rf"(?P<roughly>\b(?:about|roughly|near|nearly)\s+\$?)?(?P<minus>(?<![\w)}}\]])-)?"
    rf"(?<![\w.])(?P<digits>{NUMERAL}|(?:{'|'.join(WORDS[2:])})(?=\s+{COUNTED}))"
    rf"(?:\s*(?:\\times|×)\s*10\^\{{?(?P<power>-?\d+)\}}?)?"
    rf"(?P<unit>\\?%|\s+million)?(?P<count>\$?\s+{COUNTED})?",
    re.IGNORECASE,
)
NOT_QUANTITIES = re.compile(
    r"\[[^\]]*\]\((?:https:|[./\w]*references\.md)[^)]*\)"  # citations
    r"|\]\([^)]*\)|\{[\w:]+\}`[^`]*`|^:[\w-]+:.*$|^\(.*\)=$"  # link targets, roles and labels
    r"|\b[Cc]hapters?\s+\d+(?:(?:,|\s+and|\s+to)\s+\d+)*"
    r"|\b\d+\s+minutes|\b1[89]\d\ds?\b(?![,.]\d)"  # reading times and years
    r"|(?<!10)[_^](?:\{[^{}]*\}|\d)|\\t?frac\d\d",  # indices, powers and small fractions
    re.MULTILINE,
)


class Evidence(NamedTuple):
    known: set[Decimal]  # shown in an output, asserted, or typed in a cell that the reader sees
    asserted: set[Decimal]


def notebook_faults(notebook):
    evidence = evidence_in([notebook])
    for cell in notebook.cells:
        settings = cell.metadata.get("mystnb", {})
        texts = [
            cell.source if cell.cell_type == "markdown" else "",
            settings.get("figure", {}).get("caption", ""),
            settings.get("image", {}).get("alt", ""),
        ]
        yield from text_faults("\n".join(texts), evidence)


def text_faults(text, evidence):
    text = NOT_QUANTITIES.sub(" ", text.replace("−", "-").replace("{,}", ","))
    for match in QUOTED.finditer(text):
        if not is_supported(match, evidence):
            around = " ".join(text[max(0, match.start() - 40) : match.end() + 25].split())
            need = "no assert guards" if match["count"] else "the code no longer computes"
            yield f"the prose quotes {match[0].strip()!r}, which {need}: …{around}…"


def is_supported(match, evidence):
    digits = match["digits"].lower().replace(",", "")
    value = Decimal(WORDS.index(digits) if digits in WORDS else digits)
    unit = (match["unit"] or "").strip().lstrip("\\")
    if value in (0, 1, 2) and digits.isdigit() and not (unit or match["count"]):
        return True  # the constants of formulas
    rounded = match["roughly"] or match["power"] or unit or "." in digits
    last_place = (value.normalize() if match["roughly"] else value).as_tuple().exponent
    slack = Decimal("0.5").scaleb(last_place) if rounded else 0
    powers = {"%": [0, -2], "million": [6]}.get(unit, [int(match["power"] or 0)])
    return any(
        abs((-found if match["minus"] else abs(found)) - value.scaleb(power))
        <= Decimal(slack).scaleb(power)
        for found in (evidence.asserted if match["count"] else evidence.known)
        for power in powers
    )


def evidence_in(notebooks):
    known, asserted = set(), set()
    for notebook in notebooks:
        for _, cell in code_cells(notebook):
            tree = ast.parse(cell.source)
            for node in ast.walk(tree):
                if isinstance(node, ast.Assert):
                    asserted |= literals(node.test)
            if "hide-input" not in cell.metadata.get("tags", []):
                known |= literals(tree)
            for output in cell.outputs:
                shown = re.findall(
                    rf"-?(?:{NUMERAL})(?:e[-+]?\d+)?", text_of(output).replace("−", "-")
                )
                known |= {Decimal(number.replace(",", "")) for number in shown}
    return Evidence(known | asserted, asserted)


def literals(tree):
    found = set()
    for node in ast.walk(tree):
        negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
        leaf = node.operand if negated else node
        if isinstance(leaf, ast.Constant) and type(leaf.value) in (int, float):
            found.add(Decimal(repr(-leaf.value if negated else leaf.value)))
    return found
