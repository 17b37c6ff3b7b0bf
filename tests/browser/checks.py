"""What every page must pass."""

from functools import cache
from pathlib import Path

PHONE, NARROW, LANDSCAPE, DESKTOP = (360, 512), (320, 512), (640, 320), (1280, 800)

_CLIPPED = """() => {
  const faults = [], page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push(`the page is ${page.scrollWidth} px wide`);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement, range = new Range();
    if (!text.data.trim() || !parent.checkVisibility()) continue;
    if (parent.closest(".visually-hidden, #effects, .scroll, .name, select, textarea, svg")) continue;
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    const frame = parent.closest("button, td, th, .button, .card, .sheet, dialog, body")
      .getBoundingClientRect();
    const cut = parent.clientWidth && parent.scrollWidth > parent.clientWidth + 1
      && getComputedStyle(parent).overflowX === "hidden";
    const spills = ink.left < frame.left - 1 || ink.right > frame.right + 1;
    if (ink.width && (cut || spills)) faults.push(`${text.data} at ${innerWidth} px: ${parent.outerHTML}`);
  }
  return faults;
}"""


@cache
def _axe_source():
    return (Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")


def assert_accessible(page):
    """axe finds nothing serious."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    violations = page.evaluate(
        "axe.run({resultTypes: ['violations'], preload: false}).then(found => found.violations)"
    )
    serious = [
        (violation["id"], [(node["html"], node["failureSummary"]) for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious == [], serious


def assert_nothing_clipped(page):
    """No sideways scrolling, and no text outside its frame. Only a player's `.name` may be shortened."""
    clipped = page.evaluate(_CLIPPED)
    assert clipped == [], clipped


def assert_nothing_needed_is_covered(page):
    """No message, hint or banner lies on the sheet, the dice or the big button."""
    covering = page.evaluate(
        """() => {
            const places = query => [...document.querySelectorAll(query)]
                .map(each => each.getBoundingClientRect()).filter(place => place.width);
            const meet = (a, b) =>
                a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            const needed = places("[data-viewed], #dice, #action");
            return places(".toast, #advice, #offline, #tip")
                .map(over => needed.some(under => meet(over, under)));
        }"""
    )
    assert set(covering) == {False}
