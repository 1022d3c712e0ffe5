"""Build the site from the stored outputs: python -m book._tools.build."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .paths import ROOT, SITE

JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


def build(source: Path, site: Path) -> None:
    """Replace the site with one built from nothing, so that no warning or old page survives."""
    with TemporaryDirectory() as scratch:
        options = ["--path-output", scratch, "--warningiserror", "--keep-going", "--quiet"]
        result = subprocess.run(
            [*JUPYTER_BOOK, "build", source, *options], cwd=source, stdout=subprocess.DEVNULL
        )
        if site.exists():
            shutil.rmtree(site)
        if (Path(scratch) / SITE).exists():
            shutil.copytree(Path(scratch) / SITE, site)
    if result.returncode:
        raise SystemExit("The build failed: every warning above counts as an error.")


if __name__ == "__main__":
    build(ROOT, ROOT / SITE)
    print(f"The book is at {SITE / 'index.html'}")
