// Keeps text that has been typed into a box but not yet submitted.

/** A box is submitted when it loses the focus. If the page is closed before that, the text is submitted on the next load. */
function keepHalfTyped(model, el, signal) {
  // A JupyterHub's users share the browser's storage, and only the address tells whose page this is.
  const KEY = `upstairs-half-typed${location.pathname.match(/\/user\/[^/]+/)?.[0] ?? ""}`;
  const BOXES = "input[data-action]:not([type])";
  const nameOf = (box) => [location.pathname.split("/").pop(), box.dataset.action, box.dataset.key].join();
  const quietly = (act) => {
    try {
      return act();
    } catch {} // Python warns of storage that is blocked or full.
  };
  const note = ({ type, target }) => {
    if (!target.matches(BOXES)) return;
    quietly(() => (type === "input" ? localStorage.setItem(KEY, JSON.stringify([nameOf(target), target.value])) : localStorage.removeItem(KEY)));
  };
  for (const type of ["input", "focusout"]) el.addEventListener(type, note, { signal });
  let [name, text] = quietly(() => JSON.parse(localStorage.getItem(KEY))) ?? [];
  const handIn = () => {
    const box = name && [...el.querySelectorAll(BOXES)].find((one) => nameOf(one) === name);
    if (!box) return;
    name = null;
    localStorage.removeItem(KEY);
    Object.assign(box, { value: text }).dispatchEvent(new Event("change", { bubbles: true }));
  };
  listen(model, "change:html", handIn, signal);
  handIn();
}
