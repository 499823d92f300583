// Shows a sandbox's status, and names its stock sliders, whose handles ipywidgets leaves without a name.

export default widget(({ model, el, signal }) => {
  el.classList.add("up", "up-panel");
  showHtml(model, el, signal);
  const name = () => {
    for (const slider of el.parentElement?.querySelectorAll(".widget-slider") ?? []) {
      const label = slider.querySelector(".widget-label").textContent;
      slider.querySelector("[role=slider]")?.setAttribute("aria-label", label);
      slider.querySelector(".widget-readout").contentEditable = "false"; // or a tap brings up a keyboard
    }
  };
  // The element has a size once it is in the page, beside the sliders.
  const observer = new ResizeObserver(name);
  observer.observe(el);
  signal.addEventListener("abort", () => observer.disconnect());
});
