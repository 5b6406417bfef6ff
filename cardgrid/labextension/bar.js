// The bar above a lesson that is asleep: one sentence and one button.

import { jupyter } from "./jupyter.js";

export class Bar extends jupyter.widgets.Widget {
  constructor(lesson, panel) {
    super();
    this.lesson = lesson;
    this.node.innerHTML = '<div class="cg-wake"><p role="status"></p><button type="button"></button></div>';
    this.box = this.node.firstChild;
    [this.words, this.button] = this.box.children;
    this.button.onclick = () => lesson.wake(panel);
    this.panel = panel;
    this.hide();
    panel.contentHeader.addWidget(this);
    // The header gives each of its widgets its least height, and the sentence may wrap.
    const sizes = new ResizeObserver(() => {
      this.node.style.minHeight = `${this.box.offsetHeight}px`;
      this.parent?.fit();
    });
    sizes.observe(this.box);
    this.disposed.connect(() => sizes.disconnect());
  }

  async draw() {
    const say = (this.lesson.asleep || this.lesson.waking) && (await this.lesson.speaker());
    const { asleep, waking, pointed } = this.lesson;
    if (this.isDisposed) return;
    if (!say || !(asleep || waking)) {
      if (this.node.contains(document.activeElement)) this.panel.content.node.focus({ preventScroll: true });
      return this.hide();
    }
    this.show();
    this.box.classList.toggle("cg-urgent", Boolean(pointed) && !waking);
    this.button.textContent = say("Wake the lesson");
    this.button.ariaDisabled = Boolean(waking);
    const sentence = waking
      ? say("Waking: cell {n} of {total}…", { n: Math.min(waking.done + 1, waking.total), total: waking.total })
      : pointed === "error"
        ? say("That cell needs the cells above it, and they are asleep. Wake the lesson first.")
        : say("This lesson is asleep. Waking it runs its cells again; guesses and answers are kept.");
    if (this.words.textContent !== sentence) this.words.textContent = sentence;
  }

  flash() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.button.animate({ transform: ["none", "scale(1.12)", "none"] }, { duration: 350, iterations: 2 });
  }
}
