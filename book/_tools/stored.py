"""Read the figures that the notebooks store, and tell which exported files still match them."""

import base64
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode

KINDS = ("svg", "pdf", "png")
FINGERPRINTS = "fingerprints.json"


@dataclass(frozen=True)
class StoredFigure:
    name: str
    caption: str
    alt: str
    png: bytes
    fingerprint: str  # changes with the picture, and with any code in its notebook


def stored_figures(path: Path) -> list[StoredFigure]:
    """The notebook's named figures, in reading order."""
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    code = json.dumps([cell.source for cell in cells]).encode()
    figures = []
    for cell in cells:
        if figure := cell.metadata.get("mystnb", {}).get("figure"):
            png, alt = picture(cell, path)
            fingerprint = hashlib.sha256(code + png).hexdigest()
            figures.append(StoredFigure(figure.name, figure.caption, alt, png, fingerprint))
    return figures


def picture(cell: NotebookNode, path: Path) -> tuple[bytes, str]:
    """A figure cell's PNG and alt text. For a live figure they are those of its fallback."""
    options = cell.metadata.mystnb
    for output in cell.outputs:
        data = output.get("data", {})
        if data.get("text/plain") != f"<Figure {options.figure.name}>":
            continue
        if "text/html" in data:
            image = BeautifulSoup(data["text/html"], "html.parser").select("img")[0]
            return base64.b64decode(str(image["src"]).partition(",")[2]), str(image["alt"])
        return base64.b64decode(data["image/png"]), options.image.alt
    raise ValueError(f"{path.name} stores no figure {options.figure.name}: run make refresh")


def fingerprints(folder: Path) -> dict[str, str]:
    """The fingerprint that each figure had when it was exported to the folder."""
    file = folder / FINGERPRINTS
    return json.loads(file.read_text()) if file.exists() else {}


def exports(figure: StoredFigure, folder: Path) -> list[Path]:
    """The figure's exported files: all three, or none if any is missing or out of date."""
    files = [folder / f"{figure.name}.{kind}" for kind in KINDS]
    is_current = fingerprints(folder).get(figure.name) == figure.fingerprint
    return files if is_current and all(file.exists() for file in files) else []
