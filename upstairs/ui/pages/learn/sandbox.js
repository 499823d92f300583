// Shows a sandbox's status. It also labels the sliders for screen readers, which ipywidgets does not do.

export default widget(({ model, el, signal }) => {
  el.classList.add("up", "up-panel");
  showHtml(model, el, signal);
  const name = () => {
    for (const slider of el.parentElement?.querySelectorAll(".widget-slider") ?? []) {
      const label = slider.querySelector(".widget-label").textContent;
      slider.querySelector("[role=slider]")?.setAttribute("aria-label", label);
      slider.querySelector(".widget-readout").contentEditable = "false"; // Otherwise a tap brings up the keyboard.
    }
  };
  // Wait until this element has a size: by then it is in the page, and so are the sliders.
  const observer = new ResizeObserver(name);
  observer.observe(el);
  signal.addEventListener("abort", () => observer.disconnect());
});
