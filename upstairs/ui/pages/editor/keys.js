// The editor's keys, menu and scrolling. Each key presses the button that lists it in aria-keyshortcuts.
// Escape cancels a gesture that is half made.

const EDITOR = ":is(.up-editing, .up-copier)";
const TYPING = "input:not([type=checkbox], [type=file]), select, textarea";

function shortcut({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  const held = [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), key?.toUpperCase()].join("+");
}

export default widget(({ model, el, signal, send }) => {
  el.classList.add("up", "up-keys");
  const editor = () => el.closest(EDITOR);
  const on = (type, handler) => addEventListener(type, handler, { capture: true, signal });
  const focus = () => Object.assign(editor(), { tabIndex: -1 }).focus({ preventScroll: true });

  // Take the focus when a board is pressed. That also submits a half-typed name, before the board sends its event.
  on("pointerdown", ({ target }) => editor()?.contains(target) && target.closest(".up-board") && focus());
  // A button that becomes disabled, or a box that is replaced, drops the focus on the page's body.
  // Keys then go to one editor: the one that was used last, or else in the app the one under the mouse.
  for (const type of ["pointerdown", "focusin"]) on(type, ({ target }) => editor()?.toggleAttribute("data-used-last", editor().contains(target)));
  const editorForKeys = () =>
    document.querySelector(`${EDITOR}[data-used-last]`) ?? (document.body.dataset.voila && document.querySelector(`${EDITOR}:hover`));
  const isOurs = (target) => editor() && (editor().contains(target) || (target === document.body && editorForKeys() === editor()));

  // Close the File menu when an entry is used, so that the new tower or the message behind it can be seen.
  const closeMenu = ({ target }) => {
    const menu = editor()?.contains(target) && target.closest(".up-menu");
    if (!menu) return;
    menu.firstChild.focus({ preventScroll: true });
    menu.open = false;
  };
  on("submit", closeMenu);
  on("click", (event) => event.target.closest("button[data-action]:not([data-action=DeleteSaved])") && closeMenu(event));

  // On a phone the checks and the tray lie below the boards, so scroll up to show what a click there has changed.
  on("click", ({ target }) => {
    if (!editor()?.contains(target) || !target.closest(".up-thumb, .up-problems button, .up-checks :checked")) return;
    const card = editor().querySelector(".up-enlarged-card");
    const { left, top, width } = card.getBoundingClientRect();
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
    if (!card.contains(document.elementFromPoint(left + width / 2, top + 4))) editor().scrollIntoView({ behavior });
  });

  // A refusal must be seen, even if what caused it lies far from the place for messages.
  const reveal = () => editor()?.querySelector(".up-says .up-note")?.scrollIntoView({ block: "nearest" });
  listen(model, "msg:custom", (message) => message.reveal && requestAnimationFrame(reveal), signal);

  on("keydown", (event) => {
    if (!isOurs(event.target) || event.target.closest(".up-menu[open]")) return;
    if (event.target.matches(TYPING)) {
      if (event.key === "Enter" && event.target.matches(".up-title input, .up-card-name input")) {
        editor().querySelector(".up-enlarged-card").focus({ preventScroll: true });
      }
      return;
    }
    const keyed = [...editor().querySelectorAll("[aria-keyshortcuts]")];
    const button = keyed.find((one) => one.ariaKeyShortcuts.split(" ").includes(shortcut(event)));
    if (event.key === "Escape") send("let-go");
    else if (button) button.click();
    else return;
    // Keep the key from JupyterLab, which would cut the cell on X.
    event.preventDefault();
    event.stopPropagation();
  });
});
