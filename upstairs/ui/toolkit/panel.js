// Shows HTML from Python, and reports what is done to elements that have a data-action.

/** A menu closes when one of its entries has been used, on Escape, and when anything else is used. */
function closeMenus(el, signal) {
  const close = (shouldClose, { target }) => {
    const menu = el.querySelector(".up-menu[open]");
    if (!menu || !shouldClose(menu, target)) return;
    if (menu.contains(target)) menu.firstChild.focus({ preventScroll: true });
    menu.open = false;
  };
  const on = (type, shouldClose) => document.addEventListener(type, (event) => close(shouldClose, event), { signal });
  on("click", (menu, target) => !menu.contains(target) || target.closest(".up-menu > div > :is(a, button):not([aria-pressed])"));
  on("focusin", (menu, target) => !menu.contains(target) && !target.contains(menu));
  on("change", (_menu, target) => target.type === "file");
  const escape = (event) => event.key === "Escape" && close(() => (event.stopImmediatePropagation(), true), event);
  el.addEventListener("keydown", escape, { capture: true, signal });
}

/**
 * Over plain HTTP, Chrome saves only a few kinds of file without asking. A game or a tower is text, and is saved as that.
 * Any other file waits among the downloads until the user keeps it.
 */
function download({ download: name, type, if_held: advice }, buffers) {
  const isHeld = !isSecureContext && navigator.userAgent.includes("Chrome/") && !/\.(csv|json|png)$/.test(name);
  if (isHeld && name.endsWith(".toml")) return saveFile(`${name}.txt`, new Blob(buffers, { type: "text/plain" }));
  if (isHeld) banner(advice, "download");
  saveFile(name, new Blob(buffers, { type }));
}

export default widget(({ model, el, signal, send }) => {
  el.classList.add("up", "up-panel");
  showHtml(model, el, signal);
  // Fill in what only the browser can: the tab's title, whole links, the move list's scrolling, and local times.
  let shownMove = null;
  let beforeTitle = "";
  const complete = () => {
    const call = el.querySelector("[data-title]")?.dataset.title;
    const [old, fresh] = [beforeTitle, (beforeTitle = call ? `● ${call} · ` : "")];
    if (old !== fresh) document.title = fresh + document.title.replace(old, "");
    for (const box of el.querySelectorAll("input[data-href]")) box.value = new URL(box.dataset.href, location);
    const [list, current] = [el.querySelector(".up-moves"), el.querySelector(".up-moves [aria-current]")];
    if (list && shownMove !== current?.value) {
      shownMove = current?.value;
      const bottom = current ? current.offsetTop + current.offsetHeight + 4 : 0;
      if (bottom > list.scrollTop + list.clientHeight || bottom < list.scrollTop + 48) list.scrollTop = bottom - list.clientHeight;
    }
    for (const time of el.querySelectorAll("time")) {
      time.textContent = new Date(time.dateTime).toLocaleString(time.lang, { dateStyle: "medium", timeStyle: "short" });
    }
  };
  listen(model, "change:html", complete, signal);
  requestAnimationFrame(complete);
  let clickedHere = false;
  const report = (action, details, buffers) => {
    clickedHere = true;
    containerOf(el).dataset.used = "";
    send(action, { stamp: model.get("stamp"), ...details }, buffers);
  };
  const on = (type, handler) => el.addEventListener(type, handler, { signal });
  const filledIn = (form) => Object.fromEntries(new FormData(form));

  on("click", (event) => {
    const button = event.target.closest("button[data-action]");
    // The second half of a double click would hit whatever the first half brought up.
    if (button && (event.detail < 2 || "repeat" in button.dataset)) {
      report(button.dataset.action, { value: button.value });
      // After choosing a die or a guard by keyboard, the user picks a field, so the board gets the focus.
      if (button.matches(".up-choice:focus-visible, .up-guard:focus-visible")) boardOf(el)?.focus({ preventScroll: true });
    }
  });
  on("click", async ({ target }) => {
    const box = target.closest(".up-share")?.querySelector("input, textarea");
    box?.select();
    if (!box || !target.dataset.copied) return;
    // The clipboard API needs a secure page, which a classroom's server is not.
    const byApi = navigator.clipboard?.writeText(box.value) ?? Promise.reject();
    const isCopied = await byApi.then(() => true, () => document.execCommand("copy"));
    const failure = target.parentElement.querySelector("[data-failed]");
    failure.hidden = isCopied;
    if (isCopied) target.textContent = target.dataset.copied;
    say((isCopied ? target : failure).textContent);
  });
  on("click", ({ target }) => {
    const wanted = target.closest("[data-reveal]")?.dataset.reveal;
    const place = wanted && containerOf(el).querySelector(wanted);
    place?.scrollIntoView();
    place?.focus({ preventScroll: true });
  });
  on("submit", (event) => {
    event.preventDefault();
    const form = filledIn(event.target);
    report(event.target.dataset.action, { form, value: Object.values(form)[0] });
    if (!event.target.matches(".up-typed")) return;
    event.target.reset();
    event.target.elements.line.returnTo?.focus({ preventScroll: true });
  });
  const toggled = ({ target }) => target.dataset.action && send(target.dataset.action, { value: target.open ? "on" : "" });
  el.addEventListener("toggle", toggled, { capture: true, signal });
  on("focusin", ({ target }) => {
    target.returnTo = null;
    if (target.matches(":is(.up-typed, .up-text-view) :focus-visible")) containerOf(el).dataset.keys = "";
  });
  on("input", ({ target }) => target.type === "range" && report(target.dataset.action, { value: target.value }));
  on("change", async ({ target }) => {
    const action = target.dataset.action;
    if (target.type === "file") {
      // A big message would drop the socket. One byte past the limit is enough for Python to refuse it.
      for (const file of [...target.files]) report(action, { value: file.name }, [await file.slice(0, +target.dataset.limit + 1).arrayBuffer()]);
      target.value = ""; // Otherwise choosing the same file again would fire no event.
    } else if (action && target.type !== "range") {
      const value = target.type === "checkbox" && !target.checked ? "" : target.value;
      report(action, { value, form: target.form ? filledIn(target.form) : {} });
    }
  });
  on("keydown", (event) => {
    // JupyterLab would take these keys for its own shortcuts.
    event.stopPropagation();
    if (event.key === "Escape" && el.querySelector(".up-typed")) boardOf(el)?.focus({ preventScroll: true });
  });

  closeMenus(el, signal);
  keepHalfTyped(model, el, signal);

  const scrollHere = () => {
    containerOf(el).scrollIntoView();
    containerOf(el).dataset.used = "";
    containerOf(el).dispatchEvent(new Event("up-scrolled"));
  };
  const obey = (message, buffers) => {
    if (message.scroll && document.body.dataset.voila) holdInView(scrollHere, signal);
    const note = message.repeat && containerOf(el).querySelector(".up-note:not(.up-news) p");
    if (note) say(note.textContent);
    const visit = new CustomEvent("up-visit", { detail: { address: message.visit }, bubbles: true, cancelable: true });
    if (message.visit && clickedHere && el.dispatchEvent(visit)) location.assign(message.visit);
    if (!message.download || !clickedHere) return;
    clickedHere = false;
    download(message, buffers);
  };
  listen(model, "msg:custom", obey, signal);
});
