// The navigation bar, the store in the browser, and the watch over the kernel.

const PREFIX = "upstairs:1:";
// The fragments that Python acts on: a link, the first game, or a task's id. Headings begin with a capital.
const ACTS = /^#(game=|layout=|first$|[a-z]+(-[a-z0-9]+)+$)/;
const PING_MS = 3000;
const SILENCE_MS = 7000;
// Pings keep a kernel from being culled as idle, so they stop when its user has long been away.
const AWAY_MS = 30 * 60_000;

/** Keys that begin with "tab:" belong to one tab. */
const storeFor = (key) => (key.startsWith("tab:") ? sessionStorage : localStorage);

function entries(store) {
  const ours = Object.keys(store).filter((key) => key.startsWith(PREFIX));
  return Object.fromEntries(ours.map((key) => [key.slice(PREFIX.length), store.getItem(key)]));
}

/** This needs no kernel, so work can be rescued from a server that has gone. */
function exportAll(send) {
  try {
    const backup = { format: 1, kind: "backup", entries: entries(localStorage) };
    saveFile("upstairs-backup.json", new Blob([JSON.stringify(backup, null, 1)], { type: "application/json" }));
  } catch {
    send("no-storage");
  }
}

function keepEntries(model, signal, send) {
  const keep = ({ key, text, replaces }) => {
    try {
      const store = storeFor(key);
      const found = store.getItem(PREFIX + key);
      if (replaces !== undefined && found !== null && found !== replaces) return send("conflict", { value: key });
      if (key.startsWith("task:") && /^[123]$/.test(found) && found > text) return; // another tab did better
      if (text === null) store.removeItem(PREFIX + key);
      else store.setItem(PREFIX + key, text);
    } catch {
      send("no-storage");
    }
  };
  listen(model, "msg:custom", (message) => message.keep?.forEach(keep), signal);
}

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
  notice().querySelector("[data-resume]").onclick = async () => {
    // Reloading from a server that is down would swap this page, and its export button, for an error.
    const probe = document.querySelector("script[src]").src;
    const answer = await fetch(probe, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (answer?.ok && !answer.redirected) location.reload();
    else notice().querySelector("[data-unreachable]").hidden = false;
  };
}

/** A closing page may end its kernel only if it can echo this cookie, which Voila never sets. */
function allowShutdown() {
  if (/(^|; )_xsrf=/.test(document.cookie)) return;
  const secret = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  document.cookie = `_xsrf=${secret.join("")}; path=${location.pathname.split("voila/")[0]}; SameSite=Lax`;
}

export default widget(({ model, el, signal, send }) => {
  el.classList.add("up", "up-page");
  showHtml(model, el, signal);
  keepEntries(model, signal, send);
  if (document.body.dataset.voila) {
    watchKernel(model, el, signal);
    allowShutdown();
  }
  document.addEventListener("click", (event) => event.target.closest("[data-export]") && exportAll(send), { signal });
  // A link to the page that is already open does not load it again by itself.
  addEventListener("hashchange", () => ACTS.test(location.hash) && location.reload(), { signal });
  // Nor does going back to it, and by then its kernel is gone.
  addEventListener("pageshow", (event) => event.persisted && location.reload(), { signal });

  let form = {};
  try {
    form = { ...entries(localStorage), ...entries(sessionStorage) };
  } catch {
    send("no-storage");
  }
  send("open", { form, value: location.hash.slice(1) });
  // The address has been acted on. A reload must go back to the work, and not act on it again.
  if (ACTS.test(location.hash)) history.replaceState(history.state, "", location.href.split("#")[0]);
});
