// Where a control draws: a list of charts and pieces of HTML, each updated in place.

// JupyterLab's plotly extension has usually loaded plotly.js. If not, the kernel sends it, once a page.
function plotly(model) {
  if (window.Plotly) return window.Plotly;
  return new Promise((resolve) => {
    model.on("msg:custom", async (_, [source]) => {
      const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      if (!window.Plotly) await import(url);
      URL.revokeObjectURL(url);
      resolve(window.Plotly);
    });
    model.send({ need: "plotly" });
  });
}

// A stock slider tells a screen reader neither its label nor its value, only an index.
function nameSliders(control) {
  for (const slider of control?.querySelectorAll(".widget-slider") ?? []) {
    const handle = slider.querySelector("[role=slider]");
    handle?.setAttribute("aria-label", slider.querySelector(".widget-label").textContent);
    handle?.setAttribute("aria-valuetext", slider.querySelector(".widget-readout").textContent);
    handle?.setAttribute("data-lm-suppress-shortcuts", "true");
  }
}

function render({ model, el }) {
  const screen = el.appendChild(document.createElement("div"));
  screen.className = "cg-screen";
  let loading;

  function remove(box) {
    if (box.data) window.Plotly.purge(box);
    box.remove();
  }

  async function update() {
    const wanted = model.get("_parts").some((part) => part.figure);
    const Plotly = wanted && (await (loading ??= plotly(model)));
    const parts = model.get("_parts");
    parts.forEach((part, i) => {
      const kind = part.figure ? "figure" : "html";
      let box = screen.children[i];
      if (box?.dataset.kind !== kind) {
        const fresh = screen.insertBefore(document.createElement("div"), box ?? null);
        if (box) remove(box);
        box = fresh;
        box.dataset.kind = kind;
      }
      if (part.figure) {
        Object.assign(box, { role: "img", ariaLabel: part.label });
        box.style.height = `${part.figure.layout.height}px`;
        const figure = structuredClone(part.figure);
        figure.layout.width = Math.min(figure.layout.width ?? Infinity, screen.offsetWidth || 720);
        if (Plotly) Plotly.react(box, figure);
      } else if (box.shown !== part.html) {
        const open = box.querySelector("details")?.open;
        Object.assign(box, { className: "jp-RenderedHTMLCommon", innerHTML: part.html, shown: part.html });
        if (open) box.querySelector("details")?.setAttribute("open", "");
      }
    });
    [...screen.children].slice(parts.length).forEach(remove);
    nameSliders(el.closest(".cg-control"));
  }

  // The screen is put in its control after it is drawn, and a slider may get its handle later still.
  const handles = new MutationObserver(() => nameSliders(el.closest(".cg-control")));
  const placing = setInterval(() => {
    const control = el.closest(".cg-control");
    if (!control) return;
    clearInterval(placing);
    nameSliders(control);
    handles.observe(control.firstElementChild, { childList: true, subtree: true });
  }, 50);

  // A cell can be drawn before it is on the page, when it has no width yet.
  let width = 0;
  const sizes = new ResizeObserver(() => {
    if (!screen.offsetWidth || screen.offsetWidth === width) return;
    width = screen.offsetWidth;
    update();
  });
  sizes.observe(screen);
  update();
  model.on("change:_parts", update);
  return () => {
    model.off("change:_parts", update);
    sizes.disconnect();
    handles.disconnect();
    clearInterval(placing);
    [...screen.children].forEach(remove);
  };
}

export default { initialize, render };
