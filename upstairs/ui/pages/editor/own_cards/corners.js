// Marking a card's corners on the photo, by finger, mouse or keys.

/** How near a press must be to take a corner up. While corners are missing it is less, since the next may lie close by. */
const [REACH_PX, SHORT_REACH_PX] = [30, 14];
const MAGNIFICATION = 3;
/** The room round a card whose corners are adjusted, as a share of its size. */
const MARGIN = 0.2;
const STEP_PX = 2;
const LONG_STEP_PX = 20;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [COLUMNS, FLOORS] = [4, 6];

/** The [left, top, right, bottom] of a card with room round it. */
function surroundings(corners) {
  const [low, high] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => pick(...corners.map((corner) => corner[axis]))));
  const room = MARGIN * Math.max(...minus(high, low));
  return [...low.map((edge) => edge - room), ...high.map((edge) => edge + room)];
}

/** The lines between a card's fields, and its edges. */
function gridLines(corners) {
  const at = projection(corners);
  const shares = (count) => Array.from({ length: count + 1 }, (_none, index) => index / count);
  return [...shares(COLUMNS).map((x) => [at(x, 0), at(x, 1)]), ...shares(FLOORS).map((y) => [at(0, y), at(1, y)])];
}

/** Paint a canvas with the photo's point `middle` in its middle, and `scale` CSS pixels for each of the photo's. */
function paintMarks(canvas, { photo, corners, others }, middle, scale) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  const context = Object.assign(canvas, { width, height }).getContext("2d");
  const [night, gold] = ["night", "gold"].map((name) => getComputedStyle(canvas).getPropertyValue(`--up-${name}`));
  const zoom = scale * devicePixelRatio;
  context.setTransform(zoom, 0, 0, zoom, width / 2 - middle[0] * zoom, height / 2 - middle[1] * zoom);
  context.drawImage(photo, 0, 0);
  const trace = (lines) => {
    context.beginPath();
    for (const line of lines) line.forEach((point, index) => (index ? context.lineTo(...point) : context.moveTo(...point)));
  };
  // The cards that have been marked already are shaded, and bear their numbers.
  Object.assign(context, { font: `700 ${20 / scale}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (const [number, outline] of others) {
    trace([outline]);
    Object.assign(context, { fillStyle: night, globalAlpha: 0.6 }).fill();
    Object.assign(context, { fillStyle: gold, globalAlpha: 1 }).fillText(number, ...middleOf(outline));
  }
  trace(isCard(corners) ? gridLines(corners) : []);
  Object.assign(context, { strokeStyle: night, lineWidth: 3 / scale }).stroke();
  Object.assign(context, { strokeStyle: gold, lineWidth: 1 / scale }).stroke();
}

/**
 * Lets the user mark and move corners on the `stage`, and returns { show, focus }. `done(corners, isNew)` hears of each corner
 * that has been put down, and `tell(point)` of where the keys have taken one.
 */
function cornerMarker(stage, { done, tell }, signal) {
  const [picture, magnifier] = stage.querySelectorAll(":scope > canvas, .up-magnifier");
  const handles = [...stage.querySelectorAll(".up-corner")];
  const on = (type, handler) => stage.addEventListener(type, handler, { signal });
  let scene = null;
  /** Where the keys will mark the next corner. */
  let cursor = [0, 0];
  let drag = null;

  const middle = () => middleOf([scene.box.slice(0, 2), scene.box.slice(2)]);
  const scale = () => Math.min(stage.clientWidth / (scene.box[2] - scene.box[0]), stage.clientHeight / (scene.box[3] - scene.box[1]));
  const halfSize = () => [stage.clientWidth / 2, stage.clientHeight / 2];
  const onStage = (point) => minus(point, middle()).map((offset, axis) => halfSize()[axis] + offset * scale());
  const inPhoto = (place) => place.map((at, axis) => middle()[axis] + (Math.min(Math.max(at, 0), 2 * halfSize()[axis]) - halfSize()[axis]) / scale());
  const placeOf = ({ clientX, clientY }) => minus([clientX, clientY], [stage.getBoundingClientRect().left, stage.getBoundingClientRect().top]);
  const corners = () => drag?.corners ?? scene.corners;
  const moved = (index, point) => Object.assign([...corners()], { [index]: point });

  const draw = () => {
    if (!scene || !stage.clientWidth) return;
    const [points, shown] = [[...corners(), cursor], { ...scene, corners: corners() }];
    paintMarks(picture, shown, middle(), scale());
    handles.forEach((handle, index) => {
      const [x, y] = onStage(points[index] ?? cursor);
      Object.assign(handle.style, { left: `${x}px`, top: `${y}px` });
      handle.hidden = index > corners().length;
      handle.toggleAttribute("data-unmarked", index >= corners().length);
    });
    const held = points[drag?.index ?? handles.findIndex((handle) => handle.matches(":focus-visible"))];
    magnifier.hidden = !held;
    if (!held) return;
    // A hand comes from below, so the magnifier stays at the top, on the side where the finger is not.
    magnifier.toggleAttribute("data-right", held[0] < middle()[0]);
    paintMarks(magnifier.firstChild, shown, held, scale() * MAGNIFICATION);
  };

  // A press on a corner takes it up. Anywhere else it marks the next one or, if all four are marked, fetches the nearest.
  on("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    const place = placeOf(event);
    const distances = scene.corners.map((corner) => distance(onStage(corner), place));
    const nearest = distances.indexOf(Math.min(...distances));
    const isOnIt = distances[nearest] < (distances.length === 4 ? REACH_PX : SHORT_REACH_PX);
    const index = isOnIt || distances.length === 4 ? nearest : distances.length;
    const grip = isOnIt ? minus(place, onStage(scene.corners[index])) : [0, 0];
    drag = { id: event.pointerId, index, grip, corners: moved(index, inPhoto(minus(place, grip))) };
    stage.setPointerCapture(event.pointerId);
    draw();
  });
  const whileDragging = (type, handler) => on(type, (event) => event.pointerId === drag?.id && (handler(event), draw()));
  whileDragging("pointermove", (event) => (drag.corners = moved(drag.index, inPhoto(minus(placeOf(event), drag.grip)))));
  whileDragging("pointercancel", () => (drag = null));
  whileDragging("pointerup", () => {
    const { corners: marked, index } = drag;
    drag = null;
    done(marked, index === scene.corners.length);
  });
  // After the fourth corner the board takes the photo's place, and the tap's click would land on it.
  on("touchend", (event) => event.cancelable && event.preventDefault());
  on("contextmenu", (event) => event.preventDefault());

  const focus = () => handles[scene.corners.length % 4].focus({ preventScroll: true });
  on("keydown", (event) => {
    const index = handles.indexOf(event.target);
    const isNew = index === scene.corners.length;
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in ARROWS || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation(); // JupyterLab would go to another cell.
    if (event.key in ARROWS) {
      const step = event.shiftKey ? LONG_STEP_PX : STEP_PX;
      const point = inPhoto(onStage(isNew ? cursor : scene.corners[index]).map((at, axis) => at + step * ARROWS[event.key][axis]));
      if (isNew) (cursor = point), draw();
      else done(moved(index, point), false);
      handles[scene.corners.indexOf(point)]?.focus(); // Corners that have crossed are put in order again.
      tell(point);
    } else if (isNew && !event.repeat) {
      done(moved(index, cursor), true);
      focus();
    } else if (!event.repeat) handles[(index + 1) % 4].focus();
  });
  for (const type of ["focusin", "focusout"]) on(type, draw);
  const observer = new ResizeObserver(draw);
  observer.observe(stage);
  signal.addEventListener("abort", () => observer.disconnect());

  /** With `reframes`, the stage goes close to a card that has its corners, and else shows the whole photo. */
  const show = (fresh, reframes) => {
    const whole = [0, 0, fresh.photo.width, fresh.photo.height];
    scene = { ...fresh, box: reframes ? (isCard(fresh.corners) ? surroundings(fresh.corners) : whole) : scene.box };
    if (reframes) [cursor, drag] = [middle(), null];
    draw();
  };
  return { show, focus };
}
