// Runs on a page under Voila, with or without widgets. It offers a reload if none appear, and ends the kernel
// when the page is left. It is a plain script, so the block keeps its names to itself.
{
  const CHECK_MS = 500;
  const PATIENCE_MS = 15_000;
  const LAST_LOOK_MS = 250;
  const base = document.body.dataset.baseUrl.replace(/voila\/$/, "");
  const isShown = () => Boolean(document.querySelector(".up-nav"));

  /**
   * Tell the style sheets what the page holds, by classes of its root. If they asked with :has(), the browser would
   * search and restyle the whole page after every move.
   */
  const markWhatIsHeld = () => {
    const parts = {
      page: ".up-nav, .up-reading",
      nav: ".up-nav",
      wide: ".up-wide",
      "lone-board": ".up-alone:not(.up-puzzles)",
      diagrams: ".up-diagrams",
      "lost-kernel": ".up-lost[style*=flex]",
      stalled: ".up-stalled:not([hidden])",
    };
    const { classList } = document.documentElement;
    const mark = () => Object.entries(parts).forEach(([name, part]) => classList.toggle(`up-has-${name}`, Boolean(document.querySelector(part))));
    new MutationObserver(mark).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class", "style", "hidden"] });
    classList.add("up-app");
    mark();
  };

  const offerReload = () => {
    const [notice, opening] = [".up-stalled", ".up-opening"].map((name) => document.querySelector(name));
    document.querySelector("link[rel=icon]")?.remove();
    document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: opening.dataset.icon }));
    document.body.prepend(notice, opening); // Voila hides the cells until its own scripts have run.
    notice.querySelector("button").onclick = () => location.reload();
    const began = performance.now();
    const timer = setInterval(() => {
      // Voila shows a widget's plain text if it found no kernel. Otherwise the page may only be slow.
      const isPlain = [...document.querySelectorAll(".jp-RenderedText")].some((text) => /^<\w*Page>/.test(text.textContent));
      notice.hidden = !isPlain && performance.now() - began < PATIENCE_MS;
      if (!isShown()) return;
      clearInterval(timer);
      notice.remove();
      opening.remove();
    }, CHECK_MS);
  };

  /** A page may end its kernel only if it can echo this cookie, which Voila never sets. */
  const xsrfCookie = () => {
    const read = () => document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1];
    const secret = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
    if (!read()) document.cookie = `_xsrf=${secret.join("")}; path=${base}; SameSite=Lax`;
    return read();
  };

  const endKernelOnLeaving = () => {
    xsrfCookie();
    // Voila ends it on beforeunload, but only once its scripts have run, and iOS never sends that event.
    let isEnded = false;
    addEventListener("beforeunload", () => (isEnded = isShown()));
    addEventListener("pagehide", () => {
      // Voila's script comes after the last cell. If it is missing, cells are still running, and the server ends the kernel
      // itself.
      if (isEnded || !document.querySelector("body > script[src]")) return;
      const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
      const form = new FormData();
      form.append("_xsrf", xsrfCookie());
      navigator.sendBeacon(`${base}voila/api/shutdown/${kernelId}`, form);
    });
    // Going back may bring the page out of the browser's cache, without its kernel.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  };

  /**
   * ipywidgets looks for a widget's model ten times a second, for two seconds. If a busy device spends the last pause
   * on loading the models, it takes the widget for lost. So it is told a little later that all have come, and looks again.
   */
  const waitForLateModels = ({ widgetManager: manager }) => {
    if (!manager?.restored?.emit || manager.restoredStatus) return;
    let haveCome = false;
    Object.defineProperty(manager, "restoredStatus", { get: () => haveCome });
    manager.restored.connect(() => haveCome || setTimeout(() => ((haveCome = true), manager.restored.emit()), LAST_LOOK_MS));
  };

  const whenStarted = (callback) => {
    let app = window.jupyterapp;
    if (app) callback(app);
    else Object.defineProperty(window, "jupyterapp", { get: () => app, set: (started) => callback((app = started)) });
  };

  markWhatIsHeld();
  whenStarted(waitForLateModels);
  offerReload();
  endKernelOnLeaving();
}
