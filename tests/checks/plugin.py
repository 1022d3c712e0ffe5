"""Run the extra checks on every notebook that nbval collects."""

from pathlib import Path

import nbformat
import pytest
from nbval.plugin import IPyNbCell

from . import figures, prose, stored

CHECKS = {
    "run in order": stored.order_faults,
    "nothing exempt": stored.exemption_faults,
    "whole tables": stored.table_faults,
    "labelled figures": figures.label_faults,
    "quoted numbers": prose.notebook_faults,
}


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("sanitize.cfg"))


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".ipynb":
        return StoredNotebook.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    yield
    if isinstance(item, IPyNbCell):
        fail_on(stored.cleared_faults(item.cell.outputs, item.test_outputs))
        fail_on(figures.picture_faults(item.cell.outputs, item.test_outputs))


class StoredNotebook(pytest.File):
    def collect(self):
        return [StoredCheck.from_parent(self, name=name) for name in CHECKS]


class StoredCheck(pytest.Item):
    def runtest(self):
        fail_on(CHECKS[self.name](nbformat.read(self.path, as_version=4)))

    def reportinfo(self):
        return self.path, None, f"{self.path.name}: {self.name}"


def fail_on(faults):
    if message := "\n".join(faults):
        pytest.fail(message, pytrace=False)
