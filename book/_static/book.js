// Whatever scrolls sideways must be reachable by keyboard, so that the arrow keys can move it.
// Sizes change when maths is typeset, a solution is unfolded or the window is turned.
addEventListener("DOMContentLoaded", () => {
  const article = document.querySelector("article");
  const boxes = "pre, .output.text_html, .pst-scrollable-table-container, .math, mjx-container";
  const markScrollers = () => {
    for (const box of article.querySelectorAll(boxes)) {
      const scrolls = getComputedStyle(box).overflowX === "auto";
      if (scrolls && box.scrollWidth > box.clientWidth) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  };
  new ResizeObserver(markScrollers).observe(article);
});
