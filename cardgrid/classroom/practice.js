// The practice box. Python holds the answer, and sends a new `_scene` after each press.

function add(parent, tag, properties = {}) {
  const child = parent.appendChild(Object.assign(document.createElement(tag), properties));
  child.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys
  return child;
}

function render({ model, el }) {
  const labels = model.get("_labels");
  const form = add(el, "form", { className: "cg-practice cg-control" });
  const top = add(form, "p", { className: "cg-top" });
  const title = add(top, "b");
  const score = add(top, "span");
  const question = add(form, "div", { ariaLive: "polite" });
  const row = add(form, "div", { className: "cg-row" });
  const label = add(row, "label", { textContent: `${labels.answer} ` });
  const input = add(label, "input", { autocomplete: "off", maxLength: 300, spellcheck: false });
  const [check, hint, solve, next] = ["check", "hint", "solve", "next"].map((value) =>
    add(row, "button", { textContent: labels[value], value }),
  );
  const reply = add(form, "p", { className: "cg-reply", role: "status" });
  add(form, "p", { className: "cg-help", textContent: labels.help });

  let shown;
  form.onsubmit = (event) => {
    event.preventDefault();
    model.send({ do: event.submitter?.value ?? "check", typed: input.value, number: shown });
  };
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault(); // JupyterLab has cancelled the browser's own submission already
    event.stopPropagation();
    if (!event.repeat) form.requestSubmit(event.target.closest("button") ?? check);
  };

  function update() {
    const scene = model.get("_scene");
    const focused = form.contains(document.activeElement);
    const fresh = scene.number !== shown;
    shown = scene.number;
    title.textContent = scene.title;
    score.textContent = scene.score;
    if (fresh) {
      question.innerHTML = scene.question; // escaped in Python
      input.value = "";
    }
    reply.replaceChildren();
    add(reply, "b", { textContent: scene.said });
    reply.append(` ${scene.why}`);
    for (const field of [input, check, hint, solve]) field.disabled = scene.done;
    next.classList.toggle("cg-chosen", scene.done);
    if (focused && (fresh || scene.done)) (scene.done ? next : input).focus();
  }
  update();
  model.on("change:_scene", update);
  return () => model.off("change:_scene", update);
}

export default { initialize, render };
