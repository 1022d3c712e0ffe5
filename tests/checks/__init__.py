"""Checks on the notebooks that close nbval's blind spots."""
