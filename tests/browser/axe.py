"""axe-core, run on what this project puts on a page."""

from axe_playwright_python.sync_playwright import Axe

# Our widgets and the notebooks' text. The rest of the page is Voila's or JupyterLab's.
OURS = ".up, .up-stage, .up-voice, .jp-RenderedMarkdown, .jp-RenderedSVG, .jp-RenderedHTML"
_AXE = Axe()
# An element without a box clips nothing. axe takes it to clip everything, and would skip the text in it.
_UNCLIP = """() => {
  for (const element of document.querySelectorAll("body *"))
    if (getComputedStyle(element).display === "contents") element.style.overflow = "visible";
}"""


def faults(page):
    """The serious and critical faults, one line for each element."""
    page.evaluate(_UNCLIP)
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    found = _AXE.run(page, context={"include": [[OURS]]}, options=options).response["violations"]
    return [
        f"{fault['id']}: {node['html'][:160]} {node['failureSummary']}"
        for fault in found
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
