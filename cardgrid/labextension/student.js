// The student's name: a bar asks for it, and the first cell of their copy keeps it.
// classroom/student_names.py makes that cell and reads it.

import { jupyter } from "./jupyter.js";

const TAG = "student-name";
const LABEL = /^\W*(your name|ton nom)\s*:?/i;

function nameCell(model) {
  return [...(model.cells ?? [])].find((cell) => cell.getMetadata("tags")?.includes?.(TAG));
}

export function nameIn(model) {
  return nameCell(model)?.sharedModel.getSource().replace(LABEL, "").trim().slice(0, 200).toWellFormed() ?? "";
}

export class NameBar extends jupyter.widgets.Widget {
  constructor(lesson, panel) {
    super();
    Object.assign(this, { lesson, panel, model: lesson.context.model });
    this.node.innerHTML =
      '<form class="cg-student"><label><span></span> <input maxlength="80" autocomplete="off" spellcheck="false"></label><button></button></form>';
    const form = this.node.firstChild;
    [this.words, this.input, this.button] = form.querySelectorAll("span, input, button");
    this.input.oninput = () => this.keep(); // so it is kept even if the button is never pressed
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!nameIn(this.model)) return this.input.focus();
      panel.content.node.focus({ preventScroll: true });
      this.hide();
    };
    // Not at once: the page would move under the click that took the focus away.
    form.addEventListener("focusout", () => setTimeout(() => this.draw(), 400));
    this.hide();
    panel.contentHeader.addWidget(this);
    const sizes = new ResizeObserver(() => {
      this.node.style.minHeight = `${form.offsetHeight}px`;
      this.parent?.fit();
    });
    sizes.observe(form);
    this.disposed.connect(() => sizes.disconnect());
    this.model.contentChanged.connect(this.draw, this);
    lesson.context.ready.then(() => this.draw());
  }

  async keep() {
    const say = await this.lesson.speaker();
    nameCell(this.model)?.sharedModel.setSource(say("Your name: {name}", { name: this.input.value.trim() }));
    this.lesson.attempts.saveSoon();
  }

  async draw() {
    if (this.isDisposed || this.node.contains(document.activeElement)) return;
    const wanted = () => nameCell(this.model) && !nameIn(this.model);
    if (!wanted()) return this.hide();
    const say = await this.lesson.speaker();
    if (this.isDisposed || !this.isHidden || !wanted()) return;
    this.words.textContent = say("Type your first and last name, so that your teacher knows whose work this is.");
    this.button.textContent = say("Done");
    this.input.value = "";
    this.show();
  }
}

// The button beside a class code: see classroom/pool/own_sample.py.
export function copyCodes() {
  document.addEventListener("click", ({ target }) => {
    const code = target.closest?.("button.cg-copy")?.parentNode.querySelector(".cg-code");
    if (!code) return;
    // Over plain HTTP there is no `navigator.clipboard`.
    const field = Object.assign(document.createElement("textarea"), { value: code.textContent, readOnly: true });
    field.style.cssText = "position: fixed; top: 0; opacity: 0";
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    target.focus({ preventScroll: true });
    if (!copied) return getSelection().selectAllChildren(code);
    target.classList.add("cg-copied");
    setTimeout(() => target.classList.remove("cg-copied"), 2000);
  });
}
