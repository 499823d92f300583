// The editor's keys. Each presses the button that lists it in aria-keyshortcuts, and Escape lets go.

const TYPING = "input:not([type=checkbox], [type=file]), select, textarea";

function shortcut({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  const held = [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), key?.toUpperCase()].join("+");
}

export default widget(({ el, signal, send }) => {
  el.classList.add("up", "up-keys");
  const desk = () => el.closest(".up-desk");
  const on = (type, handler) => addEventListener(type, handler, { capture: true, signal });
  const focus = () => Object.assign(desk(), { tabIndex: -1 }).focus({ preventScroll: true });

  // Taking the focus also hands in a name that is half typed, before the board's own message.
  on("pointerdown", ({ target }) => desk()?.contains(target) && target.closest(".up-board") && focus());
  // A button that becomes disabled, or a box that is replaced, drops the focus on the page's body.
  let usedLast = false;
  for (const type of ["pointerdown", "focusin"]) on(type, ({ target }) => (usedLast = desk()?.contains(target)));
  const isOurs = (target) =>
    desk()?.contains(target) || (target === document.body && (usedLast || (document.body.dataset.voila && desk()?.matches(":hover"))));

  on("keydown", (event) => {
    if (!isOurs(event.target)) return;
    if (event.target.matches(TYPING)) {
      if (event.key === "Enter" && event.target.matches(".up-title input, .up-card-name input")) {
        desk().querySelector(".up-easel").focus({ preventScroll: true });
      }
      return;
    }
    const keyed = [...desk().querySelectorAll("[aria-keyshortcuts]")];
    const button = keyed.find((one) => one.ariaKeyShortcuts.split(" ").includes(shortcut(event)));
    if (event.key === "Escape") send("let-go");
    else if (button) button.click();
    else return;
    // JupyterLab would cut the cell on X.
    event.preventDefault();
    event.stopPropagation();
  });
});
