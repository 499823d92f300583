// The navigation bar, and the store in the browser. Each entry has a key of its own under one version.

const PREFIX = "upstairs:1:";

export default widget(({ model, el, signal, send }) => {
  el.classList.add("up", "up-page");
  showHtml(model, el, signal);

  const keep = (message) => {
    if (!message.keep) return;
    try {
      if (message.text === null) localStorage.removeItem(PREFIX + message.keep);
      else localStorage.setItem(PREFIX + message.keep, message.text);
    } catch {
      send("no-storage");
    }
  };
  listen(model, "msg:custom", keep, signal);

  const form = {};
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) form[key.slice(PREFIX.length)] = localStorage.getItem(key);
    }
  } catch {
    send("no-storage");
  }
  send("open", { form, value: location.hash.slice(1) });
  // The address has been acted on. A reload must go back to the work, and not act on it again.
  if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
});
