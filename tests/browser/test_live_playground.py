"""The playground on the built site: its controls, its addresses and its own arithmetic."""

import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from driving import PHONE, button, centre, drag, gap, press, reveal, says, slider, visit
from playwright.sync_api import expect

from perceptron_helpers import train

AND = "#v=1&points=0,0,-1;0,1,-1;1,0,-1;1,1,1"
XOR = "#v=1&points=0,0,-1;0,1,1;1,0,1;1,1,-1"
SIX = "#v=1&points=-3,3,-1;-2,0,-1;-4,-3,-1;3,0,1;-1,1,-1;0,2,1"

# Lecturers have shared addresses like these. Add to the list, and never change a line of it.
VERSION_1 = {
    f"{AND}": "Start: 4 points",
    f"{AND}&step=2": "Update 2: epoch 1, row 3",
    f"{AND}&tie=positive&step=end": "Converged after 11 updates in 6 epochs",
    f"{AND}&tie=negative&rate=0.25&step=999": "w = (0.5, 0.25, −0.5)",
    f"{AND}&tie=ignore&step=end": "Stalled after 0 updates in 1 epoch",
    f"{AND}&bias=0&step=end": "Cycling with a period of 1 epoch, after 4 updates",
    f"{XOR}&seed=0&step=end": "Out of epochs after 3,383 updates in 1,000 epochs",
    f"{SIX}&unit=0.01&step=end": "w = (66.77, 1, −1)",
    f"{SIX}&unit=0.01&seed=none&epochs=100&step=end": "Out of epochs after 401 updates",
    "#step=end&points=1.50%2C-2%2C1%3B0%2C0%2C-1&v=1": "w = (1.5, −2, −1)",
    "#v=1&points=": "No points yet",
}
BROKEN = {
    "#points=0,0,1": "it has no version number",
    "#v=2&points=0,0,1": "its version is “2”",
    "#v=1": "it has no points",
    "#v=1&points=0,0,1;1,": "row 1 is “1,”",
    "#v=1&points=0,0,0": "not two numbers and then 1 or -1",
    "#v=1&points=1e9,0,1": "x₁ of row 0 is “1e9”",
    "#v=1&points=0,0.0001,1": "x₂ of row 0 is “0.0001”",
    "#v=1&points=%E0%A4%A,0,1": "x₁ of row 0",
    f"{AND}&tie=<img src=x>": "tie is “<img src=x>”",
    f"{AND}&tie=constructor": "tie is “constructor”",
    f"{AND}&<b>=1": "no setting called “<b>”",
    f"{AND}&rate=0": "rate must be positive",
    f"{AND}&rate=1&rate=2": "it gives rate twice",
    f"{AND}&seed=4294967296": "from 0 to 4,294,967,295",
    f"{AND}&epochs=10001": "from 1 to 10,000",
    "#v=1&points=" + ";".join(["0,0,1"] * 101): "101 points, and the limit is 100",
    "#v=1&points=" + "1" * 50_000: "50,011 characters, and the limit is 4,000",
}
OPEN_EACH = """async (host, addresses) => {
  const shown = [], part = (selector) => host.shadowRoot.querySelector(selector);
  for (const address of addresses) {
    const opened = new Promise((done) => addEventListener("hashchange", done, { once: true }));
    location.hash = address;
    await opened;
    const lines = [...part("[role=status]").children].map((line) => line.textContent);
    shown.push([lines, part("pre").textContent]);
  }
  return shown;
}"""


def go(page, address):
    page.evaluate("address => { location.hash = address }", address)


def run_python(code):
    *setting_up, call = code.splitlines()
    names = {}
    exec("\n".join(setting_up), names)
    return eval(call, names)


def seeded_problem(seed):
    """An address, and the run that `train` makes of the same problem."""
    pick = random.Random(seed)
    reach, scale = pick.choice([(2, 1), (3, 1), (30, 10), (9_999_999, 1000)])
    size = pick.choice([1, 2, 3, 4, 5, 6, 8, 12, 33])
    X = [[pick.randint(-reach, reach) / scale for _ in "xy"] for _ in range(size)]
    separable = pick.random() < 0.4
    y = [(1 if x1 > x2 else -1) if separable else pick.choice([-1, 1]) for x1, x2 in X]
    settings = {
        "tie": pick.choice(["mistake"] * 3 + ["positive", "negative"] * 2 + ["ignore"]),
        "rate": pick.choice([1, 0.1, 0.003, 9999.999]),
        "bias": pick.choice([1, 1, 0, 0.1, -2.5]),
        "unit": pick.choice([1, 1, 1, 0.1, 0.001, 9999.999]),
        "seed": pick.choice([None, None, pick.randrange(2**32)]),
        "epochs": pick.choice([1, 4, 30, 200]),
    }
    points = ";".join(f"{x1},{x2},{label}" for (x1, x2), label in zip(X, y, strict=True))
    fields = "&".join(f"{key}={str(value).lower()}" for key, value in settings.items())
    tie, rate, bias, unit, order, epochs = settings.values()
    X = [[Fraction(str(x1)) * Fraction(str(unit)), x2] for x1, x2 in X]
    run = train(X, y, tie=tie, rate=rate, bias_input=bias, shuffle_seed=order, max_epochs=epochs)
    return f"#v=1&points={points}&{fields}&step=end", run


def test_the_playground_agrees_with_train_and_so_does_its_python(page, site):
    addresses, runs = zip(*map(seeded_problem, range(250)), strict=True)
    shown = visit(page, site, "playground").evaluate(OPEN_EACH, list(addresses))
    words = {"converged": "Converged", "stalled": "Stalled", "cycle": "Cycling"}
    for address, run, ((ending, weights, _), code) in zip(addresses, runs, shown, strict=True):
        counts = [int(count) for count in re.findall(r"\d+", ending.replace(",", ""))]
        weights = tuple(map(Fraction, weights[5:-1].replace("−", "-").split(", ")))
        assert ending.startswith(words.get(run.status, "Out of epochs")), address
        assert counts == [run.period] * (run.status == "cycle") + [run.updates, run.epochs], address
        assert weights == run.weights, address
        repeated = run_python(code)
        assert (repr(repeated), repeated.weights) == (repr(run), run.weights), address
    endings = Counter(run.status for run in runs)
    assert len(endings) == 4 and min(endings.values()) >= 10
    assert any((run.period or 0) > 1 for run in runs)


def test_version_1_addresses_open_for_ever(page, site):
    figure = visit(page, site, "playground", f"{XOR}&step=end")
    says(figure, "Cycling", "no weights separate these rows")
    for address, text in VERSION_1.items():
        go(page, address)
        says(figure, text)
        expect(figure.get_by_role("alert")).to_be_hidden()


def test_a_broken_address_gets_a_message_in_plain_text(page, site):
    figure = visit(page, site, "playground", "#v=1&points=<b>'\"]")
    expect(figure.get_by_role("alert")).to_contain_text("This address could not be opened")
    for address, text in BROKEN.items():
        go(page, address)
        expect(figure.get_by_role("alert")).to_contain_text(text)
        expect(figure.get_by_role("alert").locator("*")).to_have_count(0)
    button(figure, "Run").click()
    says(figure, "Converged after 3 updates")
    go(page, "#things-to-try")
    expect(figure.get_by_role("alert")).to_be_hidden()
    says(figure, "Converged after 3 updates")


def test_presets_and_settings_reach_the_run_and_the_address(page, site):
    figure = visit(page, site, "playground")
    for preset, text in {
        "Six points, squeezed": "3,049 updates in 822 epochs",
        "Martians (weight, height)": "w = (130, −49, 0)",
        "Toy task": "w = (−0.44, 0.34, −0.04)",
        "Two clusters (rounded)": "w = (3.76, 2.4, 1)",
        "AND": "18 updates",
    }.items():
        figure.get_by_label("Preset").select_option(label=preset)
        button(figure, "Run").click()
        says(figure, text)
    labels = ["Tie rule", "Rate η", "Order", "Bias input", "Unit of x₁", "Epoch limit"]
    for label, value in zip(labels, ["positive", "0.5", "2", "10", "0.1", "100"], strict=True):
        figure.get_by_label(label).select_option(value)
    says(figure, "Start: 4 points")
    press(button(figure, "Step"), "Enter", "Enter", "Enter")
    button(figure, "Back").click()
    settings = "&tie=positive&rate=0.5&bias=10&unit=0.1&seed=2&epochs=100&step=2"
    expect(page).to_have_url(f"{site}notebooks/playground.html{AND}{settings}")
    expect(figure.get_by_label("Link to this state")).to_have_value(page.url)
    step = run_python(figure.locator("pre").inner_text()).steps().iloc[1]
    page.reload()
    says(figure, f"Update 2: epoch {step['epoch']:.0f}, row {step['row']:.0f}")
    says(figure, f"= {step['score']:g}, the wrong sign".replace("-", "−"))
    weights = figure.locator("tr.weight td").all_inner_texts()
    assert [float(text.replace("−", "-")) for text in weights] == list(step.iloc[-3:])


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_points_are_placed_moved_and_deleted(new_page, site, touch):
    page = new_page(**PHONE if touch else {})
    figure = visit(page, site, "playground", "#v=1&points=-4,-4,-1;4,4,1")
    first, code = slider(figure, "Row 0"), figure.locator("pre")
    unit = gap(first, slider(figure, "Row 1"))[0] / 8
    figure.get_by_label("New points are").select_option("-1")
    reveal(first)
    x, y = centre(first)
    (page.touchscreen.tap if touch else page.mouse.click)(x + 6 * unit, y - unit)
    expect(code).to_contain_text("X = [[-4, -4], [4, 4], [2, -3]] y = [-1, 1, -1]")
    drag(slider(figure, "Row 1"), -3 * unit, 2 * unit, touch=touch)
    button(figure, "Flip class").click()
    expect(code).to_contain_text("X = [[-4, -4], [1, 2], [2, -3]] y = [-1, -1, -1]")
    button(figure, "Delete").click()
    expect(code).to_contain_text("X = [[-4, -4], [2, -3]]")


def test_points_are_edited_by_keyboard_alone(page, site):
    figure = visit(page, site, "playground", "#v=1&points=")
    code = figure.locator("pre")
    expect(button(figure, "Run")).to_be_disabled()
    press(button(figure, "Add point"), "Enter")
    press(page.keyboard, "ArrowRight", "Shift+ArrowDown")
    expect(code).to_contain_text("X = [[0.1, -0.5]]")
    for typed, part, text in [("250.5", code, "[[250.5, -0.5]]"), ("1,5", figure, "not moved")]:
        figure.get_by_label("x₁ of row 0").fill(typed)
        page.keyboard.press("Enter")
        expect(part).to_contain_text(text)
    press(slider(figure, "Row 0"), "Delete")
    says(figure, "No points yet")
    expect(button(figure, "Add point")).to_be_focused()
    go(page, "#v=1&points=" + ";".join(["-9999.999,-9999.999,-1"] * 100))
    says(figure, "100 points")
    press(button(figure, "Add point"), "Enter")
    expect(figure.get_by_role("alert")).to_contain_text("the limit is 100 points")
