"""What every live figure owes its reader, and the stepper on runs that no chapter has."""

from fractions import Fraction

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from driving import PAGES, PHONE, button, press, says, show, slider, visit
from playwright.sync_api import expect

from perceptron_helpers import datasets, live, train

# Axe's preloading asks for style sheets at the wrong address. Only colours differ by theme.
THEMES = {
    "light": ("rgb(255, 255, 255)", {"preload": False}),
    "dark": ("rgb(23, 27, 33)", {"preload": False, "runOnly": ["color-contrast"]}),
}
SPILLS = """host => {
  const card = host.getBoundingClientRect();
  return [...host.shadowRoot.querySelectorAll("button, input, select, table, p, text")]
    .filter((part) => part.getBoundingClientRect().right > card.right)
    .map((part) => part.outerHTML);
}"""


@pytest.mark.parametrize("name", PAGES)
def test_a_figure_fits_a_phone_passes_axe_in_both_themes_and_prints(new_page, site, name):
    page = new_page(**PHONE, reduced_motion="reduce")
    figure = visit(page, site, name)
    for step in button(figure, "Step").all():
        step.tap()
    assert figure.evaluate(SPILLS) == []
    for theme, (paper, options) in THEMES.items():
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        expect(figure.get_by_role("group")).to_have_css("background-color", paper)
        found = Axe().run(page, f'.perceptron-live[data-name="{name}"]', options).response
        assert found["violations"] == []
        assert "color-contrast" in {rule["id"] for rule in found["passes"]}
    expect(figure.locator("img")).to_be_hidden()
    page.emulate_media(media="print")
    expect(figure.locator("img")).to_be_visible()
    expect(figure.locator(".figure")).to_be_hidden()


def test_without_javascript_each_figure_is_its_picture(new_page, site):
    page = new_page(java_script_enabled=False)
    for name, chapter in PAGES.items():
        page.goto(f"{site}notebooks/{chapter}.html")
        expect(page.locator(f'[data-name="{name}"] > img[alt]')).to_be_visible()


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_step_glides_unless_the_reader_wants_less_motion(new_page, tmp_path, motion, glides):
    page = new_page(reduced_motion=motion)
    page.clock.install()
    [figure] = show(page, tmp_path, live.stepper(train(*datasets.six_points())))
    page.clock.pause_at("2100-01-01")
    button(figure, "Step").click()
    at_once = figure.locator(".panels").inner_html()
    page.clock.run_for(1000)
    assert (figure.locator(".panels").inner_html() != at_once) == glides


def test_copies_on_one_page_do_not_interfere(page, tmp_path):
    steppers = [live.stepper(train(*datasets.gate(name))) for name in ("AND", "XOR")]
    line, playground = live.draw_the_line(), live.playground()
    copies = show(page, tmp_path, *steppers, line, line, playground, playground)
    button(copies[1], "End").click()
    press(slider(copies[3], "Top end of the line"), "Shift+ArrowRight")
    button(copies[4], "Step").click()
    button(copies[5], "Run").click()
    texts = ["Start: 18 updates", "Update 4 of 4", "6W", "4W", "Update 1", "Converged"]
    for copy, text in zip(copies, texts, strict=True):
        says(copy, text)
    page.wait_for_url("**/*&step=1")  # the first playground alone keeps the address


def test_names_stay_text(page, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "'\"></script><b>&amp;"]
    X = pd.DataFrame([[0, 1], [1, 0]], columns=names)
    [figure] = show(page, tmp_path, live.stepper(train(X, ["<b>x-ray</b>", "<i>"])))
    button(figure, "Step").click()
    assert figure.get_by_role("columnheader").all_text_contents() == [*names, "bias"]
    expect(figure.locator("text").get_by_text(names[0], exact=True)).to_be_visible()
    expect(figure.locator(".key").first).to_contain_text("class <b>x-ray</b>")
    assert (page.locator("img").count(), page.locator("b, i").count()) == (1, 0)


def test_a_long_run_says_that_it_is_thinned(page, tmp_path):
    run = train(*datasets.six_points(0.01))
    stepper, collision = show(page, tmp_path, live.stepper(run), live.collision(run))
    for figure in (stepper, collision):
        expect(figure.get_by_text("Thinned: 400 of the 3,049 updates")).to_be_visible()
    slider(stepper, "Update").fill("102")
    says(stepper, "Update 112 of 3,049", "(10 updates skipped)")
    button(stepper, "End").click()
    says(stepper, "Update 3,049 of 3,049", "(66.77, 1, −1)")


def test_unusual_runs_are_drawn_to_their_end(new_page, tmp_path):
    AND = datasets.gate("AND")
    runs = [
        train(*AND, tie="ignore"),
        train(*AND, bias_input=0),
        train(*AND, bias_input=Fraction(-1, 3), shuffle_seed=1),
        train([[0, 0]], [1]),
        train([[2, 0], [-1, 0]], [1, -1], exact=False),
        train([[1e-30, 3e-30], [2e-30, -1e-30]], [1, -1], bias_input=0),
        train([[10**200, 5], [-(10**200), 7]], [True, False]),
    ]
    figures = show(new_page(reduced_motion="reduce"), tmp_path, *map(live.stepper, runs))
    for figure, run in zip(figures, runs, strict=True):
        press(slider(figure, "Update"), "End")
        says(figure, repr(run).split(", at weights")[0])
        drawing = figure.locator(".panels").inner_html()
        assert "NaN" not in drawing and "Infinity" not in drawing
        expect(figure.locator(".stage").locator(".disc, .square").first).to_be_visible()
