// Shows HTML from Python, and reports what is done to elements that have a data-action.

export default widget(({ model, el, signal, send }) => {
  el.classList.add("up", "up-panel");
  showHtml(model, el, signal);
  let clickedHere = false;
  const report = (action, details, buffers) => {
    clickedHere = true;
    stageOf(el).dataset.used = "";
    send(action, { stamp: model.get("stamp"), ...details }, buffers);
  };
  const on = (type, handler) => el.addEventListener(type, handler, { signal });
  const filledIn = (form) => Object.fromEntries(new FormData(form));

  on("click", (event) => {
    const button = event.target.closest("button[data-action]");
    // The second half of a double click would hit whatever the first half brought up.
    if (button && (event.detail < 2 || "repeat" in button.dataset)) {
      report(button.dataset.action, { value: button.value });
    }
  });
  on("submit", (event) => {
    event.preventDefault();
    report(event.target.dataset.action, { form: filledIn(event.target) });
  });
  on("change", async ({ target }) => {
    const action = target.dataset.action;
    if (target.type === "file") {
      const [file] = target.files;
      // A big message would drop the socket. One byte past the limit is enough for Python to refuse it.
      if (file) report(action, { value: file.name }, [await file.slice(0, +target.dataset.limit + 1).arrayBuffer()]);
      target.value = ""; // or the same file would not fire twice
    } else if (action) {
      const value = target.type === "checkbox" && !target.checked ? "" : target.value;
      report(action, { value, form: target.form ? filledIn(target.form) : {} });
    }
  });
  // JupyterLab would take these keys for its own shortcuts.
  on("keydown", (event) => event.stopPropagation());

  const download = (message, buffers) => {
    if (!message.download || !clickedHere) return;
    clickedHere = false;
    const href = URL.createObjectURL(new Blob(buffers, { type: message.type }));
    Object.assign(document.createElement("a"), { href, download: message.download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  listen(model, "msg:custom", download, signal);
});
