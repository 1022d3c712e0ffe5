"""Move each chapter's live figures on the built site, and read the numbers that they show."""

import pytest
from driving import PHONE, button, centre, drag, gap, press, says, slider, visit
from playwright.sync_api import expect

by_mouse_and_touch = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])


def cells(figure):
    return [row.locator("td").all_inner_texts() for row in figure.locator("tr").all()[1:]]


def ends(line):
    return [tuple(map(float, end.split(","))) for end in line.get_attribute("points").split()]


@by_mouse_and_touch
def test_draw_the_line(new_page, site, touch):
    figure = visit(new_page(**PHONE if touch else {}), site, "draw-the-line")
    bottom, top = slider(figure, "Bottom end of the line"), slider(figure, "Top end of the line")
    says(figure, "7 of 20 wrong", "−H + 6W − 159 = 0")
    kilogram = gap(bottom, top)[0] / 10
    drag(bottom, 7 * kilogram, -20, touch=touch)
    drag(top, 17 * kilogram, 20, touch=touch)
    says(figure, "0 of 20 wrong: the line separates", "−H + 3W − 30 = 0")
    says(figure, "−175 + 3×78 − 30 = 29: stout", "−160 + 3×52 − 30 = −34: slender")
    assert centre(figure.locator(".boundary")) == pytest.approx(
        [(a + b) / 2 for a, b in zip(centre(bottom), centre(top), strict=True)], abs=1
    )
    press(top, *["Shift+ArrowLeft"] * 4)
    says(figure, "The line: W − 57 = 0")
    press(top, "Shift+ArrowDown", "ArrowLeft")
    says(figure, "The line: H + 10W − 711 = 0")
    button(figure, "Reset").click()
    says(figure, "7 of 20 wrong")


@by_mouse_and_touch
def test_flashlight(new_page, site, touch):
    figure = visit(new_page(**PHONE if touch else {}), site, "flashlight")
    w, x = slider(figure, "Tip of w"), slider(figure, "Point x")
    says(figure, "Score 6: x is lit", "w = (3, 1), x = (1, 3)", "θ = 53.1°", "on w is 1.9")
    across, down = gap(x, w)
    assert across == pytest.approx(down, abs=0.5)  # the same scale on both axes
    unit = across / 2
    drag(w, 0, 2 * unit, touch=touch)
    says(figure, "Score 0: x is on the boundary", "w = (3, −1)", "θ = 90°")
    drag(x, -2 * unit, 0, touch=touch)
    says(figure, "Score −6: x is in the dark", "3×(−1) + (−1)×3 + 0 = −6")
    slider(figure, "Bias b").fill("6.5")
    press(x, "ArrowUp")
    says(figure, "Score 0.4: x is lit", "x = (−1, 3.1), b = 6.5")
    drag(w, -3 * unit, -unit, touch=touch)
    says(figure, "Score 6.5", "w is zero")


def test_stepper_on_the_martians(new_page, site):
    figure = visit(new_page(reduced_motion="reduce"), site, "stepper-martians")
    says(figure, "Start: 14 updates to come", "Next is row 0")
    expect(button(figure, "Back")).to_be_disabled()
    press(button(figure, "Step"), "Enter", "Space", "Enter")
    says(figure, "Update 3 of 14: epoch 1, row 3", "10×190 + 24×69 + 0×1 = 3556, the wrong sign")
    assert cells(figure) == [["10", "24", "0"], ["−190", "−69", "−1"], ["−180", "−45", "−1"]]
    weights = figure.get_by_role("img", name="as arrows")
    (x0, y0), (x1, y1) = ends(weights.locator("polyline.step"))
    assert x1 < x0 and (y0 - y1) / (x1 - x0) == pytest.approx(190 / 69)  # height is up
    expect(figure.locator(".boundary")).to_have_count(1)
    button(figure, "Zoom in").click()
    expect(figure.get_by_text("the line is out of view")).to_be_visible()
    button(figure, "Back").click()
    says(figure, "Update 2 of 14")
    press(slider(figure, "Update"), "End")
    says(figure, "0 of 20 rows wrong", "Converged after 14 updates", "(−49, 130, 0)")


def test_stepper_on_the_toy_task(new_page, site):
    figure = visit(new_page(**PHONE), site, "stepper-toy-task")
    button(figure, "Step").tap()
    says(figure, "Update 1 of 8: epoch 1, row 2", "y = −1 for class 0", "= 0, a tie")
    button(figure, "End").tap()
    assert cells(figure)[2] == ["−0.44", "0.34", "−0.04"]


def test_stepper_plays_xor_round_its_cycle(page, site):
    figure = visit(page, site, "stepper-xor")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    button(figure, "Play").click()
    page.clock.run_for(1100)
    button(figure, "Pause").click()
    page.clock.run_for(3000)
    says(figure, "Update 2 of 4")
    button(figure, "Play").click()
    expect(figure.get_by_role("status")).to_have_attribute("aria-busy", "true")
    page.clock.run_for(3000)
    says(figure, "Update 4 of 4", "Entered a cycle of 1 epoch")
    assert cells(figure)[2] == ["0", "0", "0"]
    expect(figure.get_by_role("status")).to_have_attribute("aria-busy", "false")


def test_collision(page, site):
    figure = visit(page, site, "collision")
    k, R, margin = (slider(figure, name) for name in ("Updates k", "Radius R", "Margin γ"))
    says(figure, "k = 25: the floor 4.642 is below the ceiling 20.62", "(R/γ)² = 493.")
    says(figure, "u·w = 7.614 and ‖w‖ = 7.616")
    k.fill("493")
    says(figure, "the floor 91.55 meets the ceiling 91.55", "stopped after 25 updates")
    press(k, "ArrowRight")
    says(figure, "k = 494", "impossible")
    margin.fill("50")
    says(figure, "(R/γ)² = 1,972.")
    R.fill("200")
    says(figure, "(R/γ)² = 7,888.")
    expect(figure.get_by_role("status")).not_to_contain_text("does not satisfy")
    R.fill("95")
    margin.fill("105")
    says(figure, "not satisfy this R: its longest row has length 4.123")
    says(figure, "not satisfy this γ: its widest margin is 0.1857")


def test_ruler(new_page, site):
    figure = visit(new_page(reduced_motion="reduce"), site, "ruler")
    scale, discs = slider(figure, "Scale s"), figure.get_by_role("img").first.locator(".disc")
    says(figure, "s = 1: 3 updates in 3 epochs", "bound is 60.67", "(3, 1, 1)")
    wide = gap(discs.last, discs.first)
    press(scale, *["ArrowLeft"] * 6)
    says(figure, "s = 1/100: 3,049 updates in 822 epochs", "bound is 100,036.")
    says(figure, "(66.77, 1, −1), with 6 of 6 points right")
    assert gap(discs.last, discs.first) == pytest.approx([wide[0] / 100, wide[1]], abs=0.1)
    drag(scale, -600, 0)
    says(figure, "s = 1/1000: 304,265 updates", "6 of 6 points right")
    press(scale, "End")
    says(figure, "s = 100: 3 updates", "bound is 32,042.96", "(300, 1, 1)")


@by_mouse_and_touch
def test_xor_lift(new_page, site, touch):
    figure = visit(new_page(**PHONE if touch else {}), site, "xor-lift")
    first, second = (slider(figure, f"{which} handle of the line") for which in ("First", "Second"))
    says(figure, "2 of 4 wrong; your best so far is 2", "Lift 0")
    drag(second, 0, gap(first, second)[0] / 2, touch=touch)
    says(figure, "1 of 4 wrong; your best so far is 1")
    button(figure, "Swap sides").click()
    says(figure, "3 of 4 wrong; your best so far is 1")
    slider(figure, "Lift A·B").fill("0.75")
    says(figure, "scores −1, 1, 1, 0 and gets 1 of 4 wrong")
    press(slider(figure, "Lift A·B"), "End")
    says(figure, "(2, 2, −4, −1) scores −1, 1, 1, −1 and separates all four", "Turn the cube")
    drag(figure.get_by_role("img", name="cube"), -112, 0, touch=touch)
    expect(slider(figure, "Turn")).to_have_value("-76")
    says(figure, "looking along the plane")
