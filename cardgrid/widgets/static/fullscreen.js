// Full screen. The board leaves its cell for a sheet that covers the page, and the rest of the page
// is made inert, so no tap or key reaches the notebook. The browser is also asked to hide its own
// bars; where it cannot (an iPhone) or will not, the sheet still fills the window.

const UNSCALED = { wide: [1180, 640], upright: [760, 1000] }; // on a larger screen, words grow too

function fullScreenView(words, on) {
  const corners = on ? "M6 1v5H1M10 1v5h5M6 15v-5H1M10 15v-5h5" : "M1 6V1h5M15 6V1h-5M1 10v5h5M15 10v5h-5";
  const label = on ? words.leave : words.full;
  return h("button", { type: "button", class: "cg-enlarge", "aria-label": label, title: label },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: corners })), h("span", {}, label));
}

class FullScreen {
  constructor(root, home, changed, signal) {
    Object.assign(this, { root, home, changed });
    signal.addEventListener("abort", () => this.leave());
  }

  get on() {
    return Boolean(this.sheet);
  }

  enter() {
    const others = [...document.body.children].filter((element) => !element.inert);
    this.visit = new AbortController();
    const { signal } = this.visit;
    this.home.style.minHeight = `${this.home.offsetHeight}px`; // the notebook stays where it is
    this.sheet = document.body.appendChild(h("div", { class: "cg-full", tabindex: -1 }));
    this.sheet.append(this.root);
    for (const element of others) element.inert = true;
    signal.addEventListener("abort", () => others.forEach((element) => (element.inert = false)));
    addEventListener("resize", () => this.scale(), { signal });
    addEventListener("keydown", ({ key, target }) => key === "Escape" && !target.closest(".jp-Dialog") && this.leave(), { signal });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.leave(), { signal });
    // The whole page, and not the sheet, so that a question from JupyterLab can still be seen.
    if (!document.fullscreenElement) {
      document.documentElement.requestFullscreen?.().then(() => {
        const exit = () => document.fullscreenElement && document.exitFullscreen();
        signal.aborted ? exit() : signal.addEventListener("abort", exit);
      }, () => {});
    }
    this.scale();
    this.changed();
  }

  scale() {
    const [width, height] = innerWidth > innerHeight ? UNSCALED.wide : UNSCALED.upright;
    this.sheet.style.setProperty("--scale", Math.max(1, Math.min(innerWidth / width, innerHeight / height)));
  }

  leave() {
    if (!this.on) return;
    this.visit.abort();
    this.home.append(this.root);
    this.home.style.minHeight = "";
    this.sheet.remove();
    this.sheet = null;
    this.changed();
  }
}
