// A page opened from a folder may not fetch others, so a search there lists titles without excerpts.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

// Whatever scrolls sideways must show that it does, and be reachable by keyboard so that the arrow
// keys can move it. Sizes change when maths is typeset, a solution unfolds or a phone is turned.
addEventListener("DOMContentLoaded", () => {
  const BOXES = "pre, .output.text_html, .pst-scrollable-table-container, .math, mjx-container";
  const OVERHANG = 3; // pixels by which a slanted letter may stick out of an inline formula
  const content = document.querySelector("main");
  const hiddenWidth = (box) => {
    if (getComputedStyle(box).overflowX === "visible") return 0;
    return box.scrollWidth - box.clientWidth - (box.matches("span") ? OVERHANG : 0);
  };
  const mark = (box, hidden) => {
    if (hidden > 0) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    box.classList.toggle("scrolls-on", hidden - box.scrollLeft > 1);
  };
  const markAll = () => {
    const boxes = [...content.querySelectorAll(BOXES)];
    const widths = boxes.map(hiddenWidth);
    boxes.forEach((box, i) => mark(box, widths[i]));
  };
  new ResizeObserver(markAll).observe(content);
  document.fonts.addEventListener("loadingdone", markAll);
  content.addEventListener("scroll", markAll, { capture: true, passive: true });
});
