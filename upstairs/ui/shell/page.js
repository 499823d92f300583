// The navigation bar, the choice of language, and the check that the kernel still answers.

// The fragments that Python acts on: a link, the first game, the set-up for friends, or a task's id. Headings begin with a capital.
const ACTS = /^#(game=|turn=|layout=|room=|class=|teach=|hand-in=|first$|friends$|[a-z]+(-[a-z0-9]+)+$)/;
const LANGUAGE_COOKIE = "upstairs-language"; // A cookie, so that the app's server can read it too.
const PING_MS = 3000;
const SILENCE_MS = 7000;
// Pings keep a kernel from being culled as idle, so they stop when its user has long been away.
const AWAY_MS = 30 * 60_000;

function watchKernel(model, el, signal) {
  let active = Date.now();
  let asked = null;
  const notice = () => el.querySelector(".up-lost");
  const ping = () => {
    if (document.hidden || Date.now() - active > AWAY_MS) return void (asked = null);
    asked ??= Date.now();
    if (Date.now() - asked > SILENCE_MS) notice().style.display = "flex";
    try {
      model.send({ action: "ping" });
    } catch {
      asked = 0;
    }
  };
  const timer = setInterval(ping, PING_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const type of ["pointerdown", "pointermove", "keydown"]) {
    document.addEventListener(type, () => (active = Date.now()), { capture: true, passive: true, signal });
  }
  const answered = () => {
    asked = null;
    notice().style.display = "";
  };
  listen(model, "msg:custom", answered, signal);
  const followStorage = ({ topic, dismiss }) => {
    if ([topic, dismiss].includes("storage")) notice().querySelector("[data-unsaved]").hidden = Boolean(dismiss);
  };
  listen(model, "msg:custom", followStorage, signal);
  const resume = async () => {
    // Reloading from a server that is down would swap this page, and its export button, for an error.
    const probe = document.querySelector("script[src]").src;
    const answer = await fetch(probe, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (answer?.ok && !answer.redirected) location.reload();
    else notice().querySelector("[data-unreachable]").hidden = false;
  };
  notice().querySelector("[data-resume]").onclick = resume;
  // In a room, reload after a lost connection. A phone that has slept may have missed moves, and a reload loses nothing
  // there.
  let wasCutOff = false;
  const kernel = window.jupyterapp?.widgetManager?.kernel;
  kernel?.connectionStatusChanged.connect((_kernel, status) => (wasCutOff ||= status !== "connected"));
  whileInRoom(() => (wasCutOff || kernel?.status === "dead") && resume(), signal);
}

function whileInRoom(callback, signal) {
  const timer = setInterval(() => !document.hidden && document.querySelector("[data-room]") && callback(), PING_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Ping shortly after each use, so that Python sends again what has not been stored. Regular pings would make JupyterLab's
 * busy sign blink.
 */
function pingAfterUse(model, signal) {
  let timer;
  const used = ({ target }) => {
    if (!target.closest?.(".up, .up-with-panel")) return;
    clearTimeout(timer);
    timer = setTimeout(() => model.send({ action: "ping" }), PING_MS);
  };
  for (const type of ["pointerup", "keydown"]) document.addEventListener(type, used, { capture: true, signal });
  whileInRoom(() => model.send({ action: "ping" }), signal); // In a room, pings also show that the user is still there.
}

/** The app's English play page, which sends each visitor on to their language. JupyterLab has the app too. */
function playPage(el) {
  const { lang, dataset } = el.querySelector(".up-nav");
  const page = new URL(lang === dataset.source ? "play.ipynb" : "../play.ipynb", location);
  if (!document.body.dataset.voila) {
    const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
    page.pathname = `${baseUrl}voila/render/${page.pathname.match(/\/(?:tree|notebooks)\/(.*)/)?.[1] ?? "play.ipynb"}`;
  }
  return page.href;
}

/** An invitation that has come through a login page has its room in the query. */
function moveRoomToFragment() {
  const address = new URL(location);
  if (!address.searchParams.has("room")) return;
  address.hash = `room=${address.searchParams.get("room")}`;
  address.searchParams.delete("room");
  history.replaceState(history.state, "", address);
}

/** Declare the page's language, and point each language link at this page's translation. */
function offerLanguages(el, signal) {
  const { lang, dataset } = el.querySelector(".up-nav");
  // In JupyterLab, set the language only on the notebook, and not on JupyterLab's own interface.
  const ours = () => (document.body.dataset.voila ? document.documentElement : el.closest(".jp-Notebook"));
  requestAnimationFrame(() => ours()?.setAttribute("lang", lang));
  const twin = (code) => {
    const [, folder, file = "home.ipynb"] = location.pathname.match(/^(.*?)(?:\/([^/]+\.ipynb))?$/);
    const top = lang === dataset.source ? folder : folder.replace(new RegExp(`/${lang}$`), "");
    return `${top}/${code === dataset.source ? "" : `${code}/`}${file}${location.search}`;
  };
  for (const link of el.querySelectorAll("a[hreflang]")) {
    link.href = twin(link.hreflang);
    const choose = () => {
      link.href = twin(link.hreflang) + placeInAnyLanguage(); // In JupyterLab the address follows the tab in front.
      const base = document.body.dataset.baseUrl?.replace(/voila\/$/, "") ?? "/";
      document.cookie = `${LANGUAGE_COOKIE}=${link.hreflang}; path=${base}; SameSite=Lax; max-age=31536000`;
    };
    // "Open in a new tab" is a choice too: without the cookie, that tab would be sent back.
    for (const type of ["click", "auxclick", "contextmenu"]) link.addEventListener(type, choose, { signal });
  }
}

/** On an English page, the link to the language that the user chose before, or else to their browser's language. */
function wantedSwitch(el) {
  const { lang, dataset } = el.querySelector(".up-nav");
  const hasTwin = document.body.dataset.voila && dataset.translated.split(" ").includes(location.pathname.split("/").pop());
  // Without cookies the choice of English could not be kept, and the user would always be sent away from this page.
  if (!hasTwin || lang !== dataset.source || !navigator.cookieEnabled) return undefined;
  const switches = new Map([...el.querySelectorAll("a[hreflang]")].map((link) => [link.hreflang, link]));
  const chosen = document.cookie.match(new RegExp(`(?:^|; )${LANGUAGE_COOKIE}=(\\w+)`))?.[1];
  const wishes = [chosen, ...navigator.languages.map((tag) => tag.toLowerCase().split("-")[0])];
  return switches.get(wishes.find((code) => code === lang || switches.has(code)));
}

export default widget(({ model, el, signal, send }) => {
  el.classList.add("up", "up-page");
  showHtml(model, el, signal);
  keepEntries(model, signal, send);
  if (document.body.dataset.voila) watchKernel(model, el, signal);
  else pingAfterUse(model, signal), openInJupyterLab(el, signal);
  moveRoomToFragment();
  offerLanguages(el, signal);
  if (document.body.dataset.voila) requestAnimationFrame(() => document.querySelectorAll(".jp-RenderedMarkdown, .up-examples").forEach((text) => markColumnL(text)));
  const wanted = wantedSwitch(el);
  if (wanted) return location.replace(wanted.href + location.hash);
  // A link to the page that is already open does not load it again by itself.
  addEventListener("hashchange", () => ACTS.test(location.hash) && location.reload(), { signal });

  if (location.protocol.startsWith("http")) send("address", { value: playPage(el) });
  openStore(model, signal, send, takeFragment());
  if (model.get("store_owner")) offerUnclaimed(model, el, signal, send);
  // The address has been acted on. A reload must go back to the work, and not act on it again.
  if (ACTS.test(location.hash)) history.replaceState(history.state, "", location.href.split("#")[0]);
  else if (location.hash && document.body.dataset.voila) holdHeading(signal);
});
