"""Find a live figure on a page and work it as a reader would."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
PAGES = {
    "draw-the-line": "01_threshold_unit",
    "flashlight": "01_threshold_unit",
    "stepper-martians": "02_update_geometry",
    "collision": "03_convergence_proof",
    "ruler": "04_scaling_experiment",
    "stepper-toy-task": "05_auditable_toy_task",
    "stepper-xor": "06_xor_feature_maps",
    "xor-lift": "06_xor_feature_maps",
    "playground": "playground",
}


def visit(page, site, name, address=""):
    """The named figure, on its page of the built book."""
    page.goto(f"{site}notebooks/{PAGES[name]}.html{address}")
    # Typesetting moves everything below it, so wait for that before measuring anything.
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )
    return page.locator(f'.perceptron-live[data-name="{name}"]')


def show(page, folder, *figures):
    """These figures, alone on a page."""
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Figures</title>'
    file = folder / "figures.html"
    file.write_text(head + "".join(figure.html for figure in figures), encoding="utf-8")
    page.goto(file.as_uri())
    return page.locator(".perceptron-live").all()


def says(figure, *texts):
    for text in texts:
        expect(figure.get_by_role("status")).to_contain_text(text)


def button(figure, name):
    return figure.get_by_role("button", name=name, exact=True)


def slider(figure, name):
    return figure.get_by_role("slider", name=name, exact=True)


def press(control, *keys):
    for key in keys:
        control.press(key)


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def reveal(element):
    element.evaluate("node => node.scrollIntoView({block: 'center', behavior: 'instant'})")


def drag(element, across, down, *, touch=False):
    """Drag from an element's centre by some pixels, with the mouse or a finger."""
    reveal(element)
    page, (x, y) = element.page, centre(element)
    if touch:
        screen = page.context.new_cdp_session(page)
        for kind, t in [("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None)]:
            fingers = [] if t is None else [{"x": x + t * across, "y": y + t * down}]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
            )
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + across, y + down, steps=2)
        page.mouse.up()


def gap(first, second):
    """The pixels across and down from one element's centre to another's."""
    return [end - start for start, end in zip(centre(first), centre(second), strict=True)]
