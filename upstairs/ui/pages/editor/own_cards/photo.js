// The photo that a card is traced from. Nothing here sends a message, so the photo never leaves the browser.

const UNDERLAY_PX = { width: 576, height: 768 };
const UPWARDS = -Math.PI / 2;

const filledIn = (text, numbers) => text.replace(/\{(\w+)\}/g, (_whole, name) => numbers[name]);

export default widget(({ model, el, signal }) => {
  el.classList.add("up", "up-panel", "up-photo");
  el.innerHTML = model.get("html");
  const find = (selector) => el.querySelector(selector);
  const on = (type, handler) => el.addEventListener(type, handler, { signal });
  const [underlay, fade, texts] = [Object.assign(find(".up-underlay canvas"), UNDERLAY_PX), find("[type=range]"), model.get("texts")];
  let photo = null;
  /** Each card's corners by its name, which stays with it when the cards are shuffled. */
  let marks = new Map();
  /** The way that the last card pointed. The next is expected to point that way too. */
  let heading = UPWARDS;
  let cards = model.get("cards");
  /** Counts the photos that were asked for. One that is still being read when the next is chosen is dropped. */
  let readings = 0;

  const corners = () => marks.get(cards.inHand) ?? [];
  const keepMarks = () => keepInTab("marks", photo && JSON.stringify({ cards: [...marks], heading, fade: fade.value }));
  const applyFade = () => (underlay.style.opacity = 1 - fade.value / 100);
  const warn = (name) => {
    const note = Object.assign(document.createElement("p"), { className: "up-note up-bad", textContent: texts[name] });
    find(".up-notes").replaceChildren(...(name ? [note] : []));
  };

  const showMarks = (reframes) => {
    const others = cards.names.map((name, index) => [index + 1, (name !== cards.inHand && marks.get(name)) || []]);
    marker.show({ photo, corners: corners(), others: others.filter(([_number, outline]) => isCard(outline)) }, reframes);
    const count = corners().length;
    const name = isCard(corners()) ? "adjust" : count === 4 ? "noCard" : count ? "next" : "first";
    const [prompt, text] = [find(".up-marking-says p"), filledIn(texts[name], { number: count + 1 })];
    if (prompt.textContent !== text) prompt.textContent = text;
    el.dataset.prompt = name;
  };

  /** The state is "marking", or else "traced" if the photo lies under the grid, "unmarked" if it does not, or "none". */
  const enter = (wantsMarking) => {
    const copier = el.closest(".up-copier");
    const held = copier?.contains(document.activeElement) && document.activeElement;
    const state = !photo || cards.inHand === null ? "none" : wantsMarking ? "marking" : isCard(corners()) ? "traced" : "unmarked";
    el.dataset.state = state;
    warn(null);
    if (state === "traced") straighten(photo, corners(), underlay);
    if (state === "marking") showMarks(true);
    if (!held) return;
    if (state === "marking") marker.focus();
    else if (!held.getClientRects().length) boardOf(el)?.focus({ preventScroll: true });
  };

  const setCorners = (points) => {
    marks.set(cards.inHand, points);
    if (isCard(points)) heading = headingOf(points);
    keepMarks();
  };
  const done = (points, isNew) => {
    const needsOrder = points.length === 4 && (isNew || !isCard(points));
    setCorners(needsOrder ? arranged(points, heading, photo) : points);
    if (!isNew || !isCard(corners())) return showMarks(false);
    enter(false);
    say(texts.laid);
  };
  const tell = ([x, y]) => say(filledIn(texts.place, { across: Math.round((100 * x) / photo.width), down: Math.round((100 * y) / photo.height) }));
  const marker = cornerMarker(find(".up-marking"), { done, tell }, signal);

  const use = (fresh) => {
    [photo, marks, heading] = [fresh, new Map(), UPWARDS];
    keepMarks();
    enter(true);
  };
  const remove = () => {
    readings++;
    keepInTab("picture", null);
    use(null);
  };
  on("change", async ({ target }) => {
    const [file] = target.files ?? [];
    if (!file) return;
    const reading = ++readings;
    el.dataset.busy = "true";
    const read = await readPhoto(file, model.get("limits"));
    target.value = ""; // Otherwise choosing the same file again would fire no event.
    el.dataset.busy = "false";
    if (reading !== readings) return;
    if (read.failure) return warn(read.failure);
    use(read.photo);
    if (!keepPhoto(photo)) warn("notKept");
  });
  on("input", ({ target }) => target === fade && (applyFade(), keepMarks()));
  const actions = {
    corners: () => enter(true),
    trace: () => enter(false),
    skip: () => enter(false),
    turn: () => (setCorners(turned(corners(), 3)), enter(false)),
    again: () => (setCorners([]), enter(true)),
    remove,
  };
  on("click", ({ target }) => actions[target.closest("[data-does]")?.dataset.does]?.());
  on("keydown", (event) => event.stopPropagation()); // JupyterLab would take the keys for its own shortcuts.
  listen(model, "msg:custom", ({ forget }) => forget && remove(), signal);
  addEventListener("up-emptied", remove, { signal });

  const takeUpCard = () => enter(!isCard(corners()) && cards.isBlank);
  const followCards = () => {
    const before = cards;
    cards = model.get("cards");
    const newName = (name) => (cards.names.includes(name) ? name : (cards.names[before.names.indexOf(name)] ?? null));
    marks = new Map([...marks].map(([name, outline]) => [newName(name), outline]));
    if (photo) keepMarks();
    if (cards.inHand !== newName(before.inHand)) takeUpCard();
  };
  listen(model, "change:cards", followCards, signal);
  takeUpCard();
  applyFade();

  el.dataset.busy = "true";
  keptPhoto().then((kept) => {
    el.dataset.busy = "false";
    if (!kept || readings) return;
    [photo, marks, heading, fade.value] = [kept.photo, new Map(kept.cards), kept.heading, kept.fade];
    applyFade();
    takeUpCard();
  });
});
