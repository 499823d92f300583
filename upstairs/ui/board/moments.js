// Animates what has just happened with small pictures above the canvas, so that neither drawing nor playing has to wait.

const STEP_MS = 70;
const LONGEST_WALK_MS = 420;
const LINGER_MS = 600;

function picture(svg, className, [left, top, width, height]) {
  const made = Object.assign(document.createElement("div"), { innerHTML: svg, className });
  made.style.cssText = `left: ${left * 100}%; top: ${top * 100}%; width: ${width * 100}%; height: ${height * 100}%`;
  return made;
}

function showMoments({ model, el, signal, send }) {
  const layer = el.appendChild(Object.assign(document.createElement("div"), { className: "up-moments" }));
  let arrival;
  const show = () => {
    const { walkers = [], after = [], sounds = [] } = model.get("moments");
    const { width, height } = model.get("grid");
    clearTimeout(arrival);
    layer.replaceChildren();
    let delay = 0;
    for (const { svg, cabin, places, rides } of walkers) {
      const duration = isCalm() ? 0 : Math.min(STEP_MS * places.length, LONGEST_WALK_MS);
      const timing = { duration, delay, fill: "both", easing: "ease-in-out" };
      const figure = layer.appendChild(picture(cabin + svg, "up-walker", [0, 0, width, height]));
      figure.animate(places.map(([left, top]) => ({ left: `${left * 100}%`, top: `${top * 100}%` })), timing);
      if (cabin) figure.firstChild.animate([...rides, false].map((is) => ({ opacity: +is, easing: "step-end" })), timing);
      delay += duration;
    }
    layer.style.setProperty("--walk", `${delay}ms`);
    for (const { svg, kind, box } of after) layer.append(picture(svg, `up-${kind}`, box));
    for (const name of sounds) sound(name, name === "step" ? 0 : delay / 1000);
    if (after.some(({ kind }) => kind === "shot" || kind === "trap") && !isCalm()) delay += LINGER_MS;
    if (walkers.length) arrival = setTimeout(() => send("arrived", { stamp: model.get("stamp") }), delay);
  };
  listen(model, "change:moments", show, signal);
  listen(model, "msg:custom", ({ arrived }) => arrived && layer.querySelectorAll(".up-walker").forEach((one) => one.remove()), signal);
}
