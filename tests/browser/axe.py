"""axe-core, run on what this project puts on a page."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from jupyterlab.commands import get_app_dir

# Our widgets and the notebooks' text. The rest of the page is Voila's or JupyterLab's.
OURS = ".up, .up-with-panel, .up-voice, .jp-RenderedMarkdown, .jp-RenderedSVG, .jp-RenderedHTML"
_SCRIPT = Axe().axe_script
# The whole result is large, and would take long to bring into Python.
_FAULTS = """async ([ours, options]) => {
  const { violations } = await axe.run({ include: [[ours]] }, options);
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`));
}"""
# An element without a box clips nothing. axe takes it to clip everything, and would skip the text in it.
# What lies half under the set-up's sticky bar depends on the scrolling, so the bar goes to its own place.
_UNCLIP = """() => {
  for (const element of document.querySelectorAll("body *"))
    if (getComputedStyle(element).display === "contents") element.style.overflow = "visible";
  for (const bar of document.querySelectorAll(".up-start-bar")) bar.style.position = "static";
}"""


def faults(page):
    """The serious and critical faults, one line for each element."""
    page.evaluate(_UNCLIP)
    return _run(page, rules={"target-size": {"enabled": True}})


def faults_in_the_dark(page):
    """Faults of contrast, once a page of the app has been given the look that it has in a dark JupyterLab."""
    page.add_style_tag(path=Path(get_app_dir()) / "themes/@jupyterlab/theme-dark-extension/index.css")
    page.add_style_tag(content="body, body :has(.up):not(.up *) { overflow: visible !important; }")
    page.evaluate("document.body.dataset.jpThemeLight = false; delete document.body.dataset.voila")
    page.evaluate("document.documentElement.classList.remove('up-app')")
    return _run(page, runOnly=["color-contrast"])


def _run(page, **options):
    if page.evaluate("!window.axe"):
        page.evaluate(_SCRIPT)
    return page.evaluate(_FAULTS, [OURS, options | {"resultTypes": ["violations"]}])
