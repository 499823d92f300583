// A board beside a panel may have too little room. It then shows a part of its picture, and follows the action.

const FINGER_PX = 44;
const MOUSE_PX = 30;
const SMALLEST_PX = 22;
const RULER_PX = 20;
const CLOSER = 1.7;
const NEARLY = 0.85;
const GLIDE_MS = 220;

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * The picture's offset on one axis. It keeps [low, high] in view, clear of the rulers, and centres `middle` as far as it
 * can.
 */
function offset(view, size, [low, high], middle, [before, after]) {
  if (size <= view) return (view - size) / 2;
  const spare = clamp((view - before - after - (high - low) * size) / 2, 0, FINGER_PX / 2);
  const showing = clamp(view / 2 - middle * size, before + spare - low * size, view - after - spare - high * size);
  return clamp(showing, view - size, 0);
}

/** Places the picture in its board. Boxes are [left, top, right, bottom], in fractions of the picture. */
function camera({ model, el, signal }, board) {
  const hasPanel = () => board()?.parentElement.matches(".up-with-panel");
  const byFinger = () => matchMedia("(pointer: coarse)").matches;
  /** The picture's width at which a field is so many pixels high. */
  const widthFor = (pixels) => (pixels / model.get("grid").height) * model.get("grid").aspect;
  const rulers = el.appendChild(Object.assign(document.createElement("div"), { className: "up-rulers" }));
  // Between two taps on a field, nothing may move.
  let isHeld = false;
  let tapped = [0, 0];

  const place = (width, x, y, glides) => {
    const { clientWidth, clientHeight, style, children } = board();
    const before = el.getBoundingClientRect();
    for (const child of children) for (const glide of child.getAnimations()) glide.cancel();
    const sizes = { width, left: Math.max(x, 0), top: Math.max(y, 0), right: clientWidth - Math.min(x, 0), bottom: clientHeight - Math.min(y, 0) };
    for (const [name, pixels] of Object.entries(sizes)) style.setProperty(`--picture-${name}`, `${pixels}px`);
    board().toggleAttribute("data-cropped", width > Math.min(clientWidth, clientHeight * model.get("grid").aspect) + 2);
    board().scrollTo({ left: -x, top: -y, behavior: "instant" });
    const after = el.getBoundingClientRect();
    const change = [before.x - after.x, before.y - after.y, before.width - after.width];
    if (!glides || isCalm() || change.every((pixels) => Math.abs(pixels) < 1)) return;
    const transform = [`translate(${change[0]}px, ${change[1]}px) scale(${before.width / after.width})`, "none"];
    for (const child of children) child.animate({ transform }, { id: "camera", duration: GLIDE_MS, easing: "ease-out" });
  };

  /** On a phone the board gets the height that the bars above and below it leave. */
  const measureBars = () => {
    const height = (selector) => containerOf(el).querySelector(selector)?.offsetHeight ?? 0;
    board().style.setProperty("--bar-above", `${height(".up-head")}px`);
    board().style.setProperty("--bar-below", `${height(".up-turn")}px`);
  };

  const frame = (glides) => {
    if (!hasPanel() || isHeld) return;
    measureBars();
    const { clientWidth, clientHeight } = board();
    if (!clientWidth) return;
    const { aspect } = model.get("grid");
    const { box = [0, 0, 1, 1], around = box, close, flipped } = model.get("reveal");
    const fitting = ([left, top, right, bottom]) =>
      Math.min((clientWidth - RULER_PX) / (right - left), ((clientHeight - RULER_PX) / (bottom - top)) * aspect);
    const whole = Math.min(clientWidth, clientHeight * aspect);
    const isSmall = whole < widthFor(byFinger() ? FINGER_PX : SMALLEST_PX);
    let width = isSmall ? widthFor(byFinger() ? FINGER_PX : MOUSE_PX) : whole * CLOSER;
    // While there is nothing to pick yet, the overview counts for more than the size of a field.
    const overview = Math.max(fitting(around), widthFor(SMALLEST_PX));
    if (isSmall && !close) width = Math.min(width, overview > NEARLY * clientWidth ? clientWidth : overview);
    width = isSmall === Boolean(flipped) ? whole : Math.max(Math.min(width, fitting(box)), whole);
    const x = offset(clientWidth, width, [box[0], box[2]], (around[0] + around[2]) / 2, [RULER_PX, 0]);
    const y = offset(clientHeight, width / aspect, [box[1], box[3]], (around[1] + around[3]) / 2, [0, RULER_PX]);
    place(width, x, y, glides);
  };

  /** Enlarge the fields to a finger's size. The point that was tapped stays where it is. */
  const zoomAtTap = () => {
    const [picture, view, width] = [el.getBoundingClientRect(), board().getBoundingClientRect(), widthFor(FINGER_PX)];
    const grown = (at, start) => at - ((at - start) * width) / picture.width;
    if (hasPanel() && width > picture.width) place(width, grown(tapped[0], picture.x) - view.x, grown(tapped[1], picture.y) - view.y, true);
  };

  /** Scroll the page, and the board within itself, until a box is in view. */
  const scrollTo = ([left, top, right, bottom]) => {
    const title = containerOf(el).querySelector(".up-title");
    const covered = title && getComputedStyle(title).position === "sticky" ? title.offsetHeight : 0;
    const mark = el.appendChild(document.createElement("div"));
    mark.style.cssText = `position: absolute; inset: ${top * 100}% ${100 - right * 100}% ${100 - bottom * 100}% ${left * 100}%; scroll-margin-top: ${covered}px`;
    mark.scrollIntoView({ block: "nearest", inline: "nearest", behavior: isCalm() ? "instant" : "smooth" });
    mark.remove();
  };

  /** Scroll the page to the board, but only once the board has been used, so that a reader is not disturbed. */
  const scrollPage = () => {
    const { box, scrolls } = model.get("reveal");
    if (isHeld || !box || !scrolls || !board() || !("used" in containerOf(el).dataset)) return;
    const behavior = isCalm() ? "instant" : "smooth";
    // On a phone on its side a game's board stays in view, while the prompt beside it may have been scrolled away.
    const prompt = matchMedia("(min-width: 560px) and (max-height: 560px)").matches && containerOf(el).querySelector(".up-game .up-turn");
    if (prompt && prompt.getBoundingClientRect().top < 0) containerOf(el).scrollIntoView({ behavior });
    else if (hasPanel()) board().scrollIntoView({ block: "nearest", behavior });
    else scrollTo(box);
  };

  /** The picture's own rulers may be out of view, so these stay at the board's edges. */
  const writeRulers = () => {
    const { x, y, width, height, columns, floors } = model.get("grid");
    const ruler = (labels, side, at) => {
      const label = ([index, textContent]) => Object.assign(document.createElement("span"), { textContent, style: `${side}: ${at(+index) * 100}%` });
      const strip = document.createElement("div");
      strip.append(...Object.entries(labels ?? {}).map(label));
      markColumnL(strip, /^l$/);
      return strip;
    };
    rulers.replaceChildren(ruler(floors, "top", (floor) => y + (0.5 - floor) * height), ruler(columns, "left", (column) => x + (column + 0.5) * width));
  };

  let pending = 0;
  const follow = () => {
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(() => {
      isHeld = false;
      frame(true);
      scrollPage();
    });
  };
  const observer = new ResizeObserver(() => {
    frame(true);
    // A task's message may push its buttons off the screen, so scroll again. A game always fits the screen.
    if (!containerOf(el).matches(".up-game")) scrollPage();
  });
  signal.addEventListener("abort", () => observer.disconnect());
  listen(model, "change:reveal", follow, signal);
  listen(model, "change:grid", () => (writeRulers(), frame(false)), signal);
  listen(model, "msg:custom", ({ zoom }) => zoom && zoomAtTap(), signal);
  document.addEventListener("up-scrolled", ({ target }) => target.contains(el) && scrollPage(), { capture: true, signal });
  addEventListener("orientationchange", follow, { signal });
  writeRulers();

  let watched = null;
  return {
    scrollTo,
    /** The widest that the picture gets without the Zoom button. */
    widest: () => Math.max(el.clientWidth, hasPanel() && byFinger() ? widthFor(FINGER_PX) : 0),
    /** Call this once the board is in the page. */
    begin() {
      if (!hasPanel() || watched === board()) return;
      frame(false);
      for (const part of [(watched = board()), containerOf(el)]) observer.observe(part);
    },
    /** Keep still from this tap on, until Python says what to reveal. */
    hold({ clientX, clientY }) {
      [isHeld, tapped] = [true, [clientX, clientY]];
    },
  };
}
