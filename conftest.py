"""Settings for every pytest run, whether it starts from tests/ or from notebooks/."""

pytest_plugins = ["checks.plugin"]
