"""Mend two faults of the stock pages."""

from typing import Any

from sphinx.application import Sphinx


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Jupyter Book always loads Thebe, whose script is declared twice and throws an error."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        ]


def list_citations(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """The bibliography is a list, so screen readers need its entries to be list items."""
    if "body" in context:
        context["body"] = context["body"].replace('role="doc-biblioentry"', 'role="listitem"')


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", drop_thebe)
    app.connect("html-page-context", list_citations)
