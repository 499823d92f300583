// Turns clicks, taps and drags into fields, and starts the other scripts of a board.

// ipycanvas would swallow taps, swipes and the wheel, scroll on focus, and report every mouse move.
const KEPT_FROM_CANVAS = "wheel touchstart touchmove touchend touchcancel mousemove mousedown mouseup mouseout";

const placeOf = ([x, y]) => `${Math.floor(x)} ${-Math.floor(y)}`;

/** Returns a function that takes each later point of a drag, and gives its places so far: one on each floor. */
function tracker(start) {
  const crossed = new Map();
  let last = start;
  return (point) => {
    // A slanting drag clips the corners of other fields. What counts is where it crosses a floor's middle.
    const [from, to] = [last, (last = point)];
    for (let row = Math.ceil(Math.min(from[1], to[1]) - 0.5); row + 0.5 < Math.max(from[1], to[1]); row++) {
      crossed.set(row, from[0] + ((to[0] - from[0]) * (row + 0.5 - from[1])) / (to[1] - from[1]));
    }
    const [first, final] = [Math.floor(start[1]), Math.floor(point[1])];
    const way = Math.sign(final - first);
    const places = [start];
    for (let row = first + way; row !== final; row += way) places.push([crossed.get(row), row]);
    return [...new Set([...places, point].map(placeOf))].join();
  };
}

export default widget((view) => {
  const { model, el, signal, send } = view;
  el.classList.add("up-pointer");
  const board = () => el.closest(".up-board");
  const sight = camera(view, board);
  const on = (type, handler) => {
    const ours = (event) => board()?.contains(event.target) && handler(event);
    document.addEventListener(type, ours, { capture: true, passive: true, signal });
  };
  for (const type of KEPT_FROM_CANVAS.split(" ")) on(type, (event) => event.stopPropagation());

  // The grid gives the top left corner of column 0 on floor 0, and a field's size, as fractions of the picture.
  const pointAt = (event) => {
    const box = el.getBoundingClientRect();
    const { x, y, width, height } = model.get("grid");
    return [((event.clientX - box.left) / box.width - x) / width, ((event.clientY - box.top) / box.height - y) / height];
  };
  const placeAt = (event) => placeOf(pointAt(event));
  let byMouse = true;
  let drag = null;
  let mayDrag = false;
  let hovered = "";
  const hover = (place) => {
    if (place !== hovered) send("hover", { value: (hovered = place), stamp: model.get("stamp") });
  };
  const report = (action, value) => {
    containerOf(el).dataset.used = "";
    const pixels = String(Math.round(el.clientHeight * model.get("grid").height));
    send(action, { value, form: { pixels }, stamp: model.get("stamp") });
  };
  const endsADrag = carryFigures(view, { placeAt, hover, report, hold: sight.hold });
  on("pointerdown", (event) => {
    byMouse = event.pointerType === "mouse";
    mayDrag = model.get("drags") === "any" || (byMouse && model.get("drags") === "mouse");
    if (mayDrag && event.isPrimary && !event.button) {
      drag = { id: event.pointerId, follow: tracker(pointAt(event)), places: placeAt(event) };
    }
  });
  on("pointermove", (event) => !drag && event.pointerType === "mouse" && hover(placeAt(event)));
  on("pointerout", (event) => !drag && event.pointerType === "mouse" && hover(""));
  on("click", (event) => {
    if (mayDrag || endsADrag() || (byMouse && event.detail > 1)) return; // a double click is one click
    if (!byMouse) sight.hold(event);
    report(byMouse ? "click" : "tap", placeAt(event));
  });

  // A drag goes on outside the board. One that never leaves its first field is a click or a tap.
  const whileDragging = (type, handler) =>
    document.addEventListener(type, (event) => event.pointerId === drag?.id && handler(event), { capture: true, signal });
  whileDragging("pointermove", (event) => {
    const places = drag.follow(pointAt(event));
    if (places === drag.places) return;
    Object.assign(drag, { places, moved: true });
    report("drag", places);
  });
  whileDragging("pointerup", (event) => {
    report(drag.moved ? "drop" : byMouse ? "click" : "tap", drag.follow(pointAt(event)));
    drag = null;
  });
  whileDragging("pointercancel", () => {
    report("drag", "");
    drag = null;
  });

  const describe = () => {
    if (!board()) return;
    const grid = model.get("grid");
    board().dataset.grid = JSON.stringify(grid);
    board().style.touchAction = model.get("drags") === "any" ? "pinch-zoom" : "";
    board().style.setProperty("--aspect", grid.aspect);
    board().style.setProperty("--fields-across", 1 / grid.width);
    // With the role "application", screen readers let the arrow keys through to the board.
    const { label, kind } = model.get("texts");
    Object.assign(board(), { role: "application", tabIndex: 0, ariaLabel: label, ariaRoleDescription: kind });
    for (const child of board().children) child.ariaHidden = "true";
    for (const canvas of board().querySelectorAll("canvas")) canvas.removeAttribute("tabindex");
  };
  listen(model, "change:grid", describe, signal);
  listen(model, "change:texts", describe, signal);
  listen(model, "change:drags", describe, signal);

  // Tell Python the size. It draws only then, and again for each new view, whose canvases start out blank.
  let pixels = 0;
  const observer = new ResizeObserver(() => {
    describe();
    sight.begin();
    const needed = Math.round(sight.widest() * Math.max(devicePixelRatio, 2));
    if (el.clientWidth && (needed > pixels || needed < pixels / 2)) send("size", { value: String((pixels = needed)) });
  });
  observer.observe(el);
  signal.addEventListener("abort", () => observer.disconnect());

  steer(view, board, sight.scrollTo);
  showMoments(view);
});
