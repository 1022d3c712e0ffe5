"""Run notebooks and store their outputs in place: python -m book._tools.refresh [CHAPTER]."""

import sys
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from .chapters import KERNEL, chapters, execute
from .paths import NOTEBOOKS, ROOT


def refresh(path: Path) -> bool:
    """Store a fresh run, without times or versions, and say whether the file changed."""
    notebook = execute(path)
    notebook.metadata.kernelspec = KERNEL
    del notebook.metadata.language_info["version"]
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    fresh = (nbformat.writes(notebook) + "\n").encode()
    changed = fresh != path.read_bytes()
    if changed:
        path.write_bytes(fresh)
    return changed


def main(folder: Path, prefix: str = "") -> None:
    failed = []
    for path in chapters(folder, prefix):
        try:
            print(path.name, "refreshed" if refresh(path) else "unchanged", flush=True)
        except CellExecutionError as error:
            print(f"{path.name} failed\n{error}", file=sys.stderr)
            failed.append(path.name)
    if failed:
        raise SystemExit(f"Failed, and left as they were: {', '.join(failed)}")


if __name__ == "__main__":
    main(ROOT / NOTEBOOKS, *sys.argv[1:2])
