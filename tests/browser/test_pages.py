"""Every page of the built site, as a reader meets it."""

import sysconfig

import pytest
import yaml
from page_faults import (
    COLOUR_RULES,
    broken_maths,
    dead_links,
    inaccessible,
    parsed,
    too_heavy,
    too_wide,
    unfold,
)
from playwright.sync_api import expect

import perceptron_helpers
from book._tools.paths import ROOT
from perceptron_helpers import datasets, live, plots

TOC = yaml.safe_load((ROOT / "_toc.yml").read_text())
PAGES = [TOC["root"], *(each["file"] for part in TOC["parts"] for each in part["chapters"])]
CHAPTERS = [page for page in PAGES if page.startswith("notebooks/")]
EXTRAS = ["search", "problem-sheet", "problem-key"]
PHONE = {"width": 375, "height": 700}


@pytest.mark.parametrize("name", PAGES + EXTRAS)
def test_a_page_works_on_a_phone_in_light_and_dark(new_page, site, name):
    page = new_page(viewport=PHONE, color_scheme="light")
    assert page.goto(f"{site}{name}.html").ok
    unfold(page)
    assert broken_maths(page) == []
    assert too_wide(page) == []
    assert inaccessible(page) == []
    page.emulate_media(color_scheme="dark")
    if name in PAGES:
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert inaccessible(page, COLOUR_RULES) == []


@pytest.mark.parametrize("name", PAGES + EXTRAS)
def test_every_internal_link_leads_somewhere(site_folder, name):
    assert dead_links(site_folder, site_folder / f"{name}.html") == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_is_light_enough(site_folder, name):
    assert too_heavy(site_folder / f"{name}.html") == []


def test_the_site_holds_only_the_book_and_no_path_of_the_machine_that_built_it(site_folder):
    files = [path for path in site_folder.rglob("*") if path.is_file()]
    names = {path.relative_to(site_folder).as_posix() for path in files}
    pages = {name for name in names if name.endswith(".html") and not name.startswith("_static/")}
    assert pages == {f"{name}.html" for name in [*PAGES, *EXTRAS, "index"]}
    assert [name for name in names if name.endswith(".py")] == []
    folders = [f"{folder}/".encode() for folder in (ROOT, sysconfig.get_path("purelib"))]
    assert [path for path in files if any(each in path.read_bytes() for each in folders)] == []


def test_the_reference_describes_every_public_name(site_folder):
    described = {term.get("id") for term in parsed(site_folder / "book/reference.html")("dt")}
    public = {
        f"{module.__name__}.{name}"
        for module in (perceptron_helpers, datasets, live, plots)
        for name in module.__all__
        if callable(getattr(module, name))
    }
    assert public - described == set()


def test_the_phone_menu_opens_and_leads_to_a_chapter(new_page, site):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(f"{site}book/index.html")
    link = page.locator(f".bd-docs-nav a[href$='{CHAPTERS[2]}.html']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").tap()
    link.tap()
    expect(page).to_have_url(f"{site}{CHAPTERS[2]}.html")


def test_the_site_works_from_a_folder_with_no_server(page, site_folder):
    page.goto((site_folder / "index.html").as_uri())
    page.locator(f".bd-docs-nav a[href$='{CHAPTERS[0]}.html']").click()
    page.wait_for_url(f"**/{CHAPTERS[0]}.html")
    unfold(page)
    assert page.locator("mjx-container").count() > 0
    assert broken_maths(page) == []
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    assert page.evaluate("document.querySelectorAll('.text_html > :not(:defined)').length") == 0


@pytest.mark.parametrize("served", [True, False])
def test_search_finds_a_chapter(page, site, site_folder, served):
    base = site if served else f"{site_folder.as_uri()}/"
    page.goto(f"{base}search.html?q=threshold")
    expect(page.locator(f"#search-results a[href*='{CHAPTERS[0]}']").first).to_be_visible()
    page.wait_for_load_state("networkidle")
