// What every widget's script shares. Python puts this file and focus.js in front of each of the others.

/** The element that holds one board and its panel. */
const containerOf = (el) => el.closest(".up-with-panel") ?? el;

/** The place at the top of the page where banners stand one below another. */
function bannerStack() {
  const fresh = () => Object.assign(document.createElement("div"), { className: "up-banners" });
  return document.querySelector("body > .up-banners") ?? document.body.appendChild(fresh());
}

const dismissBanner = (topic) => document.querySelector(`.up-banners > [data-topic="${topic}"]`)?.remove();

/** Show a message until it is clicked away, in place of the last one on its topic. */
function banner({ text, close }, topic) {
  dismissBanner(topic);
  const box = Object.assign(document.createElement("div"), { className: "up up-banner", role: "alert" });
  const button = Object.assign(document.createElement("button"), { className: "up-button", textContent: close });
  const before = document.activeElement;
  button.onclick = () => {
    box.remove();
    before?.focus({ preventScroll: true });
  };
  box.append(Object.assign(document.createElement("p"), { textContent: text }), button);
  box.dataset.topic = topic;
  bannerStack().append(box);
}

/** Show how much of a long game has been read. A state of null removes the progress bar. */
function loading(state) {
  if (!state) return document.querySelector("body > .up-loading")?.remove();
  const fresh = () => Object.assign(document.createElement("label"), { className: "up up-banner up-loading", role: "status" });
  const box = document.querySelector("body > .up-loading") ?? document.body.appendChild(fresh());
  if (!box.firstChild) box.append(state.text, document.createElement("progress"));
  box.lastChild.value = state.share;
}

/**
 * Returns send(action, details, buffers). The element is data-busy until Python has dealt with it:
 * aria-busy would silence its live regions just when the answer comes.
 */
function connect(model, el, signal) {
  const waiting = new Set();
  const receive = (message) => {
    if (message.banner) banner(message.banner, message.topic);
    if (message.dismiss) dismissBanner(message.dismiss);
    if ("loading" in message) loading(message.loading);
    if (message.say) say(message.say);
    if (waiting.delete(message.done)) el.dataset.busy = String(waiting.size > 0);
  };
  listen(model, "msg:custom", receive, signal);
  return (action, details = {}, buffers = []) => {
    const ticket = Math.random();
    waiting.add(ticket);
    el.dataset.busy = "true";
    model.send({ action, ticket, ...details }, undefined, buffers);
  };
}

function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function listen(model, event, callback, signal) {
  model.on(event, callback);
  signal.addEventListener("abort", () => model.off(event, callback));
}

/**
 * Under Voila, scroll to a place now and whenever the page's size changes, until the user scrolls, clicks or types.
 * Otherwise the widgets above it would push it down as they load.
 */
function holdInView(scroll, signal) {
  const observer = new ResizeObserver(scroll);
  observer.observe(document.getElementById("rendered_cells"));
  const release = () => observer.disconnect();
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, release, { capture: true, passive: true, signal });
  signal.addEventListener("abort", release);
}

/** An anywidget whose listeners end with its view. */
function widget(render) {
  return {
    render({ model, el }) {
      const life = new AbortController();
      voice();
      handOnFocus(el, life.signal);
      render({ model, el, signal: life.signal, send: connect(model, el, life.signal) });
      return () => life.abort();
    },
  };
}

/** Make an element's children equal to a new tree in place, so that focus, typing and scrolling stay. */
function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  const keyOf = (node) => node.nodeName + (node.dataset?.key ?? "");
  wanted.forEach((node, index) => {
    const kept = [...old.childNodes].slice(index).find((child) => keyOf(child) === keyOf(node));
    if (!kept) return old.insertBefore(node, old.childNodes[index] ?? null);
    while (old.childNodes[index] !== kept) old.childNodes[index].remove();
    if (!node.attributes) return void (kept.data === node.data || (kept.data = node.data));
    for (const name of new Set([...kept.getAttributeNames(), ...node.getAttributeNames()])) {
      const value = node.getAttribute(name);
      if (name === "open" || kept.getAttribute(name) === value) continue; // only the user opens and closes folds
      if (value === null) kept.removeAttribute(name);
      else kept.setAttribute(name, value);
      // Once the user has touched a control, it no longer follows these attributes by itself.
      if (name === "checked" || name === "selected") kept[name] = value !== null;
      if (name === "value" && kept.matches("[type=range]:not(:active)")) kept.value = value;
    }
    morph(kept, node);
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

/** In most fonts, the field l7 looks like 17. This wraps the letter in an element whose font gives it a tail. */
function markColumnL(root, pattern = /(?<![\p{L}\d])l(?=\d\d?\b)/u) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (pattern.test(walker.currentNode.data)) texts.push(walker.currentNode);
  for (const text of texts.filter((one) => !one.parentElement?.closest("option, textarea, svg, code, pre, style"))) {
    const letter = () => Object.assign(document.createElement("span"), { className: "up-l", textContent: "l" });
    const whole = document.createElement("span"); // In a flex box, the parts would drift apart.
    whole.append(...text.data.split(pattern).flatMap((part) => [letter(), part]).slice(1));
    text.replaceWith(whole);
  }
}

/** Keep an element equal to the model's HTML, which Python has escaped. */
function showHtml(model, el, signal) {
  const show = () => {
    const template = document.createElement("template");
    template.innerHTML = model.get("html");
    markColumnL(template.content);
    keepingFocus(el, () => morph(el, template.content));
  };
  listen(model, "change:html", show, signal);
  show();
}
