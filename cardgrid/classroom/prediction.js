// The prediction box. Python holds the answer, and sends it in `_reply` after a guess.

function add(parent, tag, properties = {}) {
  const child = parent.appendChild(Object.assign(document.createElement(tag), properties));
  child.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys
  return child;
}

function render({ model, el }) {
  const asked = model.get("_asked");
  const form = add(el, "form", { className: "cg-predict" });
  const question = add(form, "p");
  add(question, "b", { textContent: `${asked.heading} ` });
  question.append(asked.question);
  const row = add(form, "div", { className: "cg-row", role: "group", ariaLabel: asked.question });
  const reply = add(form, "p", { className: "cg-reply", role: "status", tabIndex: -1 });
  const meant = add(form, "div", { className: "cg-row cg-meant" });

  let input;
  if (asked.options.length) {
    for (const option of asked.options) add(row, "button", { textContent: option, value: option });
  } else {
    const label = add(row, "label", { textContent: `${asked.label} ` });
    input = add(label, "input", { autocomplete: "off", maxLength: 30 });
    label.append(` ${asked.unit}`);
    add(row, "button", { textContent: asked.submit });
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    model.send({ guess: event.submitter?.value || input?.value });
  };
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault(); // JupyterLab has cancelled the browser's own submission already
    event.stopPropagation();
    form.requestSubmit(event.target.closest("button") ?? form.querySelector("button"));
  };

  function update() {
    const { guess, said = "", why = "", meanings = [] } = model.get("_reply");
    const focused = form.contains(document.activeElement);
    reply.replaceChildren();
    meant.replaceChildren();
    for (const meaning of meanings) add(meant, "button", { textContent: meaning, value: meaning });
    if (said) add(reply, "b", { textContent: said });
    if (guess === undefined) return;
    reply.append(` ${why}`);
    if (focused) reply.focus();
    if (input) input.value = guess;
    for (const field of form.elements) {
      field.disabled = true;
      field.classList.toggle("cg-chosen", !input && field.value === guess);
    }
  }
  update();
  model.on("change:_reply", update);
  return () => model.off("change:_reply", update);
}

export default { initialize, render };
