"""Find the book's notebooks and run them."""

import os
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
SECONDS_PER_CELL = 600


def chapters(folder: Path, prefix: str = "") -> list[Path]:
    """The notebooks whose file name starts with the prefix. There must be at least one."""
    every = sorted(folder.glob("*.ipynb"))
    if chosen := [path for path in every if path.name.startswith(prefix)]:
        return chosen
    names = ", ".join(path.stem for path in every) or "none"
    raise SystemExit(f"No notebook's name starts with {prefix!r}. The notebooks are: {names}.")


def execute(path: Path, **settings: str) -> NotebookNode:
    """The notebook after a run from the top, with these extra environment variables."""
    notebook = nbformat.read(path, as_version=4)
    # With no folders to search, "python3" means this interpreter, whatever else is registered.
    specs = KernelSpecManager(kernel_dirs=[])
    kernel = AsyncKernelManager(kernel_spec_manager=specs, transport_encryption="auto")
    client = NotebookClient(
        notebook, kernel, timeout=SECONDS_PER_CELL, record_timing=False, coalesce_streams=True
    )
    return client.execute(cwd=path.parent, env=os.environ | settings, cleanup_kc=True)
