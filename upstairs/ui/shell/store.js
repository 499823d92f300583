// The store in the browser. storage/store.py is the other end, and says what a write holds.

const COMMON_PREFIX = "upstairs:1:";
const WORK = /^(game|draft|task):|(^|:)practice$/;

/** Keys that begin with "tab:" belong to one tab. */
const storeFor = (key) => (key.startsWith("tab:") ? sessionStorage : localStorage);

/** The prefix of this user's keys in the browser's storage. No prefix is the beginning of another. */
function prefixOf(model) {
  const owner = model.get("store_owner");
  return owner ? `upstairs:1@${encodeURIComponent(owner)}:` : COMMON_PREFIX;
}

function entries(prefix, store) {
  const ours = Object.keys(store).filter((key) => key.startsWith(prefix));
  return Object.fromEntries(ours.map((key) => [key.slice(prefix.length), store.getItem(key)]));
}

/** All entries, or none if storage is blocked. */
function readStores(prefix, send, ...names) {
  try {
    return Object.assign({}, ...names.map((name) => entries(prefix, window[name])));
  } catch {
    send("no-storage");
    return {};
  }
}

/** The result of something that fails if storage is blocked or full, or else null. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// The server's copy knows a store by a random name, which is followed by ":" and how often the store has been emptied.
// The name and the count of saves lie outside the prefix, so that no export carries them to another store.
const nameKey = (prefix) => `upstairs-name:${prefix}`;
const savesKey = (prefix) => `upstairs-saves:${prefix}`;
const storeName = (prefix) => attempt(() => localStorage.getItem(nameKey(prefix))) ?? "";
const countOfSaves = (prefix) => Number.parseInt(attempt(() => localStorage.getItem(savesKey(prefix)))) || 0;
const markOf = (prefix) => `${storeName(prefix)} ${countOfSaves(prefix)}`;
const isEmptiedSince = (name, now) => Boolean(name) && name !== now && name.split(":")[0] === now.split(":")[0];

function removeEntries(prefix, store) {
  for (const key of Object.keys(entries(prefix, store))) store.removeItem(prefix + key);
}

function emptyTab(prefix) {
  removeEntries(prefix, sessionStorage);
  removeEntries("upstairs-photo", sessionStorage); // pages/editor/own_cards/photo_file.js keeps these.
}

/** Give the store a name if it has none. A tab that was away when the store was emptied removes its own entries now. */
function nameStore(prefix) {
  const random = () => crypto.getRandomValues(new BigUint64Array(2)).join("");
  attempt(() => {
    if (!storeName(prefix)) localStorage.setItem(nameKey(prefix), `${random()}:0`);
    if (isEmptiedSince(sessionStorage.getItem(nameKey(prefix)), storeName(prefix))) emptyTab(prefix);
    sessionStorage.setItem(nameKey(prefix), storeName(prefix));
  });
  return storeName(prefix);
}

function emptyStore(prefix) {
  const [random, times] = storeName(prefix).split(":");
  removeEntries(prefix, localStorage);
  emptyTab(prefix);
  removeEntries("upstairs-half-typed", localStorage); // toolkit/typing.js keeps these.
  localStorage.removeItem(nameKey(prefix)); // If the new name cannot be stored, the old one must not stay.
  if (random) localStorage.setItem(nameKey(prefix), `${random}:${Number(times) + 1}`);
}

/** Tell Python what the store holds: now, and again whenever all work has been removed, from this page or another. */
function openStore(model, signal, send, fragment) {
  const prefix = prefixOf(model);
  let name;
  const open = () => {
    name = nameStore(prefix);
    send("store", { value: markOf(prefix) });
    send("open", { form: readStores(prefix, send, "localStorage", "sessionStorage"), value: fragment });
  };
  const isOutdated = () => isEmptiedSince(name, storeName(prefix));
  const obey = ({ reload, empty, only = storeName(prefix) }) => {
    if (reload) location.reload();
    if (!empty) return;
    // If another tab was quicker, the store may have new work by now.
    if (only === storeName(prefix)) attempt(() => emptyStore(prefix));
    open();
    dispatchEvent(new Event("up-emptied")); // JupyterLab's other notebooks are in this window, and get no storage event.
  };
  listen(model, "msg:custom", obey, signal);
  for (const type of ["storage", "up-emptied"]) addEventListener(type, () => isOutdated() && open(), { signal });
  open();
}

/** Ask the browser not to clear the store by itself. Firefox prompts the user for this, so ask only once in each tab. */
function askToPersist() {
  if (sessionStorage.getItem("upstairs-asked-to-persist")) return;
  sessionStorage.setItem("upstairs-asked-to-persist", "yes");
  navigator.storage?.persist?.();
}

/** Safari clears the store after seven days without a visit. Where the server keeps no copy, the home page warns of that. */
async function markIfClearedSoon() {
  const isSafe = !navigator.vendor.startsWith("Apple") || (await navigator.storage?.persisted?.());
  document.body.toggleAttribute("data-cleared-soon", !isSafe);
}

function keepEntries(model, signal, send) {
  const prefix = prefixOf(model);
  const written = new Map();
  const refused = new Map();
  const apply = ({ key, text, replaces, moves }) => {
    const store = storeFor(key);
    const found = store.getItem(prefix + key);
    if (replaces !== undefined && ![null, replaces, text, written.get(key)].includes(found)) return `conflict:${found}`;
    if (moves && found !== null) return "stored";
    if (moves) text = store.getItem(prefix + moves);
    if (text === null) store.removeItem(prefix + key);
    else store.setItem(prefix + key, text);
    if (moves) store.removeItem(prefix + moves);
    written.set(key, text);
    return "stored";
  };
  const outcome = (write) => {
    refused.delete(write.key);
    try {
      return apply(write);
    } catch {
      if (WORK.test(write.key) && write.text) refused.set(write.key, write.text);
      return "refused";
    }
  };
  const keep = ({ keep: writes, store: name }) => {
    if (!writes) return;
    if (isEmptiedSince(name, storeName(prefix))) return; // These writes would bring back what has been removed.
    const form = Object.fromEntries(writes.map((write) => [write.number, outcome(write)]));
    attempt(() => localStorage.setItem(savesKey(prefix), countOfSaves(prefix) + 1));
    send("answered", { form, value: markOf(prefix) });
    if (writes.some(({ key }) => key === "learner")) dispatchEvent(new CustomEvent("up-learner", { detail: written }));
    if (writes.some(({ key }) => WORK.test(key)) && !refused.size) askToPersist();
  };
  listen(model, "msg:custom", keep, signal);
  addEventListener("up-emptied", () => refused.clear(), { signal });

  const tell = ({ key, newValue }) =>
    key?.startsWith(prefix) && send("changed", { value: key.slice(prefix.length), form: newValue === null ? {} : { text: newValue } });
  addEventListener("storage", tell, { signal });
  // JupyterLab's other notebooks get no storage event, but must hear that someone else is learning.
  addEventListener("up-learner", ({ detail }) => detail !== written && send("changed", { value: "learner" }), { signal });

  // This needs no kernel, so work can be rescued from a server that has gone, or from a store that is full.
  const exportAll = ({ target }) => {
    if (!target.closest("[data-export]")) return;
    const backup = { format: 1, kind: "backup", entries: { ...readStores(prefix, send, "localStorage"), ...Object.fromEntries(refused) } };
    saveFile("upstairs-backup.json", new Blob([JSON.stringify(backup, null, 1)], { type: "application/json" }));
  };
  document.addEventListener("click", exportAll, { signal });
  markIfClearedSoon();
}

/** On a JupyterHub, offer to take over the entries that belong to no user. */
function offerUnclaimed(model, el, signal, send) {
  const offer = el.querySelector(".up-unclaimed");
  const declined = `upstairs-not-mine:${model.get("store_owner")}`;
  const unclaimed = () => readStores(COMMON_PREFIX, send, "localStorage");
  offer.hidden = !Object.keys(unclaimed()).length || (declined in localStorage && location.hash !== "#take-over");
  offer.querySelector("[data-take-over]").onclick = () => send("take-over", { form: unclaimed() });
  offer.querySelector("[data-not-mine]").onclick = () => {
    offer.hidden = true;
    localStorage.setItem(declined, "yes");
  };
  const obey = ({ release = {}, taken }) => {
    for (const [key, text] of Object.entries(release)) {
      if (localStorage.getItem(COMMON_PREFIX + key) === text) localStorage.removeItem(COMMON_PREFIX + key);
    }
    if (taken) offer.hidden = true;
    // The page's widgets have read the store already. In JupyterLab a reload would not run them again.
    if (taken && document.body.dataset.voila) location.reload();
  };
  listen(model, "msg:custom", obey, signal);
}
