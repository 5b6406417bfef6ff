// Buttons, the panels beside the cards, and forms.

function buttonView(button) {
  return h(
    "button",
    {
      type: "button",
      class: classes("cg-button", { primary: button.primary }),
      style: button.colour && `--colour:${button.colour}`,
      "data-action": button.action,
      "data-value": button.value != null && JSON.stringify(button.value),
      "aria-disabled": !button.enabled && "true",
      "aria-pressed": typeof button.pressed === "boolean" && String(button.pressed),
      "aria-label": button.hint,
      "aria-keyshortcuts": button.shortcut,
      "aria-description": button.closes,
      title: [button.closes, button.hint ?? button.mark?.label].filter(Boolean).join("\n") || null,
    },
    button.label,
    markView(button.mark),
    closesView(button.closes),
  );
}

function barView(bar) {
  const style = `--height:${bar.height};${bar.colour ? `background:${bar.colour}` : ""}`;
  return h("div", { class: classes("cg-bar", { pale: bar.pale }) },
    h("small", {}, bar.over), h("i", { style }), h("b", {}, bar.under));
}

const BLOCKS = {
  text: (block) => h("p", { class: block.strong && "cg-strong" }, block.text),
  scale: (block) => h("div", { class: "cg-scale", "aria-hidden": "true" }, block.ends[0], h("i"), block.ends[1]),
  lines: linesView,
  palette: (block) => {
    const buttons = block.buttons.map(buttonView);
    buttons.forEach((button, n) => (button.tabIndex = n ? -1 : 0)); // the arrows reach the others
    return h("div", { class: "cg-palette", "data-id": "palette" }, buttons);
  },
  choices: (block) => h("div", { class: "cg-choices" }, block.buttons.map(buttonView)),
  facts: (block) =>
    h("div", {}, block.rows.map(([name, figure]) => h("div", { class: "cg-fact" }, h("span", {}, name), h("b", {}, figure)))),
  bars: (block) =>
    h("div", { class: classes("cg-bars", { dense: block.dense }), role: "img", "aria-label": block.label },
      block.bars.map(barView)),
  sheet: (block) =>
    h("table", { class: block.wordy && "cg-wordy" },
      h("thead", {}, h("tr", {}, block.head.map((name) => h("th", { scope: "col" }, name)))),
      h("tbody", {}, block.rows.map(([name, ...cells]) =>
        h("tr", {}, h("th", { scope: "row", title: name }, name), cells.map((cell) => h("td", {}, cell)))))),
  buttons: (block) =>
    h("div", { class: "cg-buttons", role: block.label ? "group" : null, "aria-label": block.label || null },
      block.label && h("span", { class: "cg-label", "aria-hidden": "true" }, block.label), block.buttons.map(buttonView)),
};

function panelView(panel) {
  return h("div", { class: classes("cg-panel", { lead: panel.lead }), role: "group", "aria-label": panel.title },
    h("div", { class: "cg-title" }, panel.title),
    panel.blocks.map((block) => BLOCKS[block.kind](block)));
}

function controlView({ kind, name, value, options, hint, limit, implies, rows = 3 }) {
  if (kind === "select") {
    return h("select", { name }, options.map(([key, label]) => h("option", { value: key, selected: key === value }, label)));
  }
  if (kind === "checkbox") return h("input", { type: kind, name, checked: value });
  if (kind === "file") return h("input", { type: kind, name, "data-limit": limit });
  if (kind === "textarea") return h("textarea", { name, rows, placeholder: hint, spellcheck: "false", autocapitalize: "off" }, value);
  return h("input", { type: "text", name, value, placeholder: hint, autocomplete: "off", "data-implies": implies && JSON.stringify(implies) });
}

// Typing in a field sets the select that it implies, and erasing puts it back. A choice by hand stands.
function followTyping(control) {
  if (control.matches("select")) control.chosenByHand = true;
  if (!control.dataset.implies) return;
  const [name, value] = JSON.parse(control.dataset.implies);
  const select = control.closest(".cg-dialog").querySelector(`select[name="${name}"]`);
  if (!select.chosenByHand) select.value = control.value.trim() ? value : select.querySelector("[selected]").value;
}

function fieldView(field) {
  const control = controlView(field);
  if (field.spoken) control.setAttribute("aria-label", field.spoken);
  return h("label", { class: `cg-field cg-field-${field.kind}` },
    h("span", { class: field.quiet && "cg-unseen" }, field.label), control);
}

function dialogView(dialog, notice) {
  const groups = (dialog.groups ?? []).map((group) =>
    h("fieldset", { class: classes("cg-group", { pairs: group.pairs, seats: group.seats, narrow: group.narrow }) },
      group.title && h("legend", {}, group.title), group.fields.map(fieldView)));
  const wide = dialog.wide || dialog.columns;
  return h("div", { class: classes("cg-dialog", { wide }), role: "dialog", "aria-label": dialog.title, "data-id": dialog.title },
    h("div", { class: "cg-heading" }, dialog.title),
    groups,
    dialog.columns && h("div", { class: "cg-columns", role: "document", "aria-label": dialog.title, tabindex: 0 },
      dialog.columns.map((column) => h("div", {}, column.map(panelView)))),
    h("div", { class: "cg-foot" },
      h("div", { class: "cg-buttons" }, dialog.buttons.map(buttonView)),
      h("p", { class: "cg-notice" }, notice)));
}

function formValues(root) {
  const controls = [...root.querySelectorAll(".cg-dialog [name]:not([type=file])")];
  return Object.fromEntries(controls.map((c) => [c.name, c.type === "checkbox" ? c.checked : c.value]));
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: name.endsWith(".txt") ? "text/plain" : "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
