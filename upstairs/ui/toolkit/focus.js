// Speaking to screen readers, and keeping the focus when what held it goes away. Every widget has this.

const REMEMBERED = 30;
const FOCUSABLE = ":is(button, input, select, summary, a[href]):not(:disabled)";

/** The page's one live region. It must be there before anything is said. */
function voice() {
  const fresh = () => Object.assign(document.createElement("div"), { className: "up-voice", role: "log", ariaLive: "polite" });
  return document.querySelector("body > .up-voice") ?? document.body.appendChild(fresh());
}

/** Each text is a new line of the log, so none replaces another. */
function say(text) {
  const log = voice();
  // Some screen readers pass over a line that equals the one before.
  const again = log.lastChild?.textContent === text ? "\u00a0" : "";
  log.append(Object.assign(document.createElement("p"), { textContent: text + again }));
  if (log.children.length > REMEMBERED) log.firstChild.remove();
}

const boardOf = (el) => [...containerOf(el).querySelectorAll(".up-board")].find((board) => board.offsetWidth);

/**
 * Make a change to an element. If that drops the focus, it goes to the best control that is left.
 * A button can name that control by a selector in data-then.
 */
function keepingFocus(el, change) {
  const held = document.activeElement;
  if (!el.contains(held)) return change();
  const { action, then } = held.dataset;
  const [value, around, byKeyboard] = [held.value, held.parentElement, held.matches(":focus-visible")];
  change();
  if (document.activeElement === held && !held.disabled) return;
  const controls = [...el.querySelectorAll(FOCUSABLE)].filter((one) => one.getClientRects().length);
  // Avoid text boxes and lists. The user did not choose one, and their next key would be typed into it.
  const harmless = controls.filter((one) => !one.matches("input:not([type]), select"));
  const heir =
    (then ? el.querySelector(then) : null) ??
    controls.find((one) => action && one.dataset.action === action && (one.value === value || one.matches("input, select"))) ??
    controls.find((one) => one.matches(".up-turn .up-primary:not(.up-decides, [type=submit])")) ??
    harmless.find((one) => !held.closest(".up-turn") && around.contains(one)) ??
    boardOf(el) ??
    harmless[0];
  heir?.focus({ preventScroll: !byKeyboard || heir.matches(".up-board") });
}

/** When a view that holds the focus is taken away, its container gets the focus. */
function handOnFocus(el, signal) {
  let container = null;
  const note = ({ target }) => (container = el.contains(target) ? el.closest(".up-with-panel") : null);
  for (const type of ["focusin", "pointerdown"]) document.addEventListener(type, note, { capture: true, signal });
  const handOn = () => {
    if (container?.isConnected && document.activeElement === document.body) Object.assign(container, { tabIndex: -1 }).focus({ preventScroll: true });
  };
  signal.addEventListener("abort", () => setTimeout(handOn));
}
