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

/**
 * Keep the heading that the address names in view until the user scrolls, clicks or types. Otherwise the widgets would push
 * it down as they load.
 */
function holdHeading(signal) {
  const name = CSS.escape(decodeURIComponent(location.hash.slice(1)));
  const hold = () => document.querySelector(`[id="${name}"], [data-jupyter-id="${name}"]`)?.scrollIntoView();
  const observer = new ResizeObserver(hold);
  observer.observe(document.getElementById("rendered_cells"));
  const release = () => observer.disconnect();
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, release, { capture: true, passive: true, signal });
  signal.addEventListener("abort", release);
}
