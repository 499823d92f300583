// The keyboard on a board. Python moves the cursor: this sends it the keys, and shows where it is.

const RESULT_MS = 200;
const CURSOR_KEYS = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", Home: "first", End: "last",
  PageUp: "climb", PageDown: "descend", " ": "next mark", ".": "next figure", ",": "previous figure",
};

/** Make a board take the focus and the keys. scrollTo(box) brings a part of the picture into view. */
function steer({ model, el, signal, send }, board, scrollTo) {
  const on = (type, handler) =>
    document.addEventListener(type, (event) => event.target === board() && handler(event), { capture: true, signal });
  const byKeyboard = () => board()?.matches(":focus-visible");
  const follow = () => {
    const { left, top } = model.get("cursor");
    const { width, height } = model.get("grid");
    if (byKeyboard()) scrollTo([left - width, top - height, left + 2 * width, top + 2 * height].map((edge) => clamp(edge, 0, 1)));
  };
  const draw = () => {
    const { left, top, ask } = model.get("cursor");
    const { width, height } = model.get("grid");
    for (const [name, part] of Object.entries({ left, top, width, height })) el.style.setProperty(`--${name}`, `${part * 100}%`);
    el.dataset.ask = ask ?? "";
    el.toggleAttribute("data-high", top < 2 * height);
  };
  listen(model, "change:grid", draw, signal);
  listen(model, "change:cursor", draw, signal);
  listen(model, "change:cursor", () => requestAnimationFrame(follow), signal);
  draw();

  // A task's result may replace the board and its typing box. The focus then goes to the result's heading.
  let held = null;
  document.addEventListener("focusin", ({ target }) => (held = target), { capture: true, signal });
  const handOn = () => {
    if (el.clientWidth || !containerOf(el).contains(held) || held.getClientRects().length) return;
    Object.assign(containerOf(el).querySelector("h2") ?? containerOf(el), { tabIndex: -1 }).focus();
  };
  const observer = new ResizeObserver(() => setTimeout(handOn, RESULT_MS));
  observer.observe(el);
  signal.addEventListener("abort", () => observer.disconnect());

  const engage = () => Object.assign(containerOf(el).dataset, { used: "", keys: "" });
  on("focus", ({ relatedTarget }) => {
    const prompts = [...containerOf(el).querySelectorAll(".up-rule, .up-task, .up-prompt:not([hidden])")];
    const { position, keys } = model.get("texts");
    // When the focus comes back from the typing box, say none of this, so that the answer can be heard.
    const told = relatedTarget?.closest(".up-typed") ? [] : [...prompts.map((one) => one.textContent), position, keys];
    board().ariaDescription = told.join(" ");
    if (byKeyboard()) engage(), follow();
  });
  on("blur", () => "keys" in containerOf(el).dataset && send("hover", { value: "" }));
  on("keydown", (event) => {
    const { key, shiftKey } = event;
    const box = containerOf(el).querySelector(".up-typed input");
    // Leave keys with Ctrl, Meta or Alt to the browser and to JupyterLab, and Shift+Enter too.
    if (event.ctrlKey || event.metaKey || event.altKey || (shiftKey && key === "Enter")) return;
    if (key in CURSOR_KEYS) send("key", { value: key === " " && shiftKey ? "previous mark" : CURSOR_KEYS[key] });
    else if (key === "Enter") event.repeat || send("enter", { stamp: model.get("stamp") });
    else if (key.length !== 1) return;
    engage();
    // JupyterLab would take it for a shortcut: D twice deletes the cell.
    event.stopPropagation();
    if (key in CURSOR_KEYS || key === "Enter" || !box) return event.preventDefault();
    // Any other character starts a typed line. The browser puts it into the box, which now has the focus.
    box.value = "";
    box.focus();
    box.returnTo = board();
  });
}
