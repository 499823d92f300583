// Dragging a figure to its field. Each figure that may move has a handle, on which a finger does not scroll.

/** Returns a function that tells whether the next click event is only the end of a drag. */
function carryFigures({ model, el, signal }, { placeAt, hover, report, hold }) {
  const layer = el.appendChild(Object.assign(document.createElement("div"), { className: "up-handles" }));
  const ghost = picture("", "up-ghost", [0, 0, 0, 0]);
  let carried = null;
  let hasDropped = false;
  const show = () => {
    const { places = [] } = model.get("handles");
    const { width, height } = model.get("grid");
    if (!carried) layer.replaceChildren(...places.map((place) => picture("", "", [...place, width, height])));
  };
  const on = (type, handler) => document.addEventListener(type, handler, { capture: true, signal });
  const whileCarrying = (type, handler) => on(type, (event) => event.pointerId === carried?.id && handler(event));
  const end = () => {
    carried = null;
    ghost.remove();
    show();
  };
  on("pointerdown", (event) => {
    hasDropped = false;
    if (event.target.parentElement === layer && event.isPrimary && !event.button) carried = { id: event.pointerId, from: placeAt(event) };
  });
  whileCarrying("pointermove", (event) => {
    if (!ghost.isConnected && placeAt(event) === carried.from) return;
    if (!ghost.isConnected) {
      hold(event);
      report("grab", carried.from);
      el.append(Object.assign(ghost, { innerHTML: model.get("handles").svg }));
    }
    const [box, { width, height }] = [el.getBoundingClientRect(), model.get("grid")];
    const [left, top] = [clamp(event.clientX - box.x, 0, box.width), clamp(event.clientY - box.y, 0, box.height)];
    ghost.style.cssText = `left: ${left}px; top: ${top}px; width: ${width * 100}%; height: ${height * 100}%`;
    hover(placeAt(event));
  });
  whileCarrying("pointerup", (event) => {
    hasDropped = ghost.isConnected;
    if (!hasDropped) return void (carried = null); // The handle stays for the click that follows.
    report("put", placeAt(event) === carried.from ? "" : placeAt(event));
    end();
  });
  whileCarrying("pointercancel", () => (ghost.isConnected && report("put", ""), end()));
  listen(model, "change:handles", show, signal);
  show();
  return () => hasDropped;
}
