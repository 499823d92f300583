// Following links to other notebooks, and to headings.

const FRAGMENT_KEY = "upstairs-fragment";

/**
 * An ordinary link would load all of JupyterLab anew. It opens the links in a cell's output itself, but not
 * those in a widget, so Python has displayed a hidden one for each notebook.
 */
function openInJupyterLab(el, signal) {
  const open = (event) => {
    const address = event.detail?.address ?? event.target.closest(".up a[href*='.ipynb']:not([hreflang])")?.href;
    const notebook = el.closest(".jp-Notebook");
    if (!address || !notebook?.contains(event.target) || event.ctrlKey || event.metaKey) return;
    const { pathname, hash } = new URL(address, location);
    const twin = notebook.querySelector(`.up-notebook-links [title="${pathname.split("/").pop()}"]`);
    if (!twin) return;
    event.preventDefault();
    sessionStorage.setItem(FRAGMENT_KEY, JSON.stringify([pathname, hash]));
    twin.click();
  };
  for (const type of ["click", "up-visit"]) document.addEventListener(type, open, { signal });
}

/** What followed "#" in the link that led here. In JupyterLab, sessionStorage has kept it until the notebook was run. */
function takeFragment() {
  if (document.body.dataset.voila || location.hash) return location.hash.slice(1);
  try {
    const [pathname, hash] = JSON.parse(sessionStorage.getItem(FRAGMENT_KEY)) ?? [];
    if (pathname !== location.pathname) return "";
    sessionStorage.removeItem(FRAGMENT_KEY);
    return hash.slice(1);
  } catch {
    return ""; // Storage is blocked, and the page says so.
  }
}

/** JupyterLab moves an element's id to an attribute of its own. */
const anchorOf = (element) => element.id || element.dataset.jupyterId;

/** The heading or rule that the address names, if any. Some anchors have their umlauts escaped, and some have not. */
function linkedPlace() {
  const name = location.hash.slice(1);
  const places = document.querySelectorAll(".jp-RenderedMarkdown :is([id], [data-jupyter-id])");
  return [...places].find((place) => name && [anchorOf(place), encodeURI(anchorOf(place))].includes(name));
}

/** The end of a link to the same place in another language. A translated heading holds its English anchor, which all share. */
function placeInAnyLanguage() {
  const place = linkedPlace();
  return place ? `#${anchorOf(place.querySelector("span[id], span[data-jupyter-id]") ?? place)}` : "";
}

/** Once the user works on a task, a reload or a change of language should return to that, and not to the linked heading. */
function dropHeadingAtFirstTask(signal) {
  const used = ({ target, key = "Enter" }) => {
    if (!["Enter", " "].includes(key) || !target.closest?.(".up-exercise") || !linkedPlace()) return;
    history.replaceState(history.state, "", location.href.split("#")[0]);
  };
  for (const type of ["pointerup", "keydown"]) addEventListener(type, used, { capture: true, signal });
}

/** Keep the heading that the address names in view while the page loads. */
function holdHeading(signal) {
  holdInView(() => (linkedPlace()?.closest("h1, h2, h3") ?? linkedPlace())?.scrollIntoView(), signal);
  dropHeadingAtFirstTask(signal);
}
