// Making elements, and updating them in place so that focus and scrolling stay where they are.
// Text only ever goes in as text, never as HTML.

function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null && value !== false) element.setAttribute(name, value);
  }
  // Without this, JupyterLab reads keys as its own shortcuts: "d d" would delete the cell.
  if (element.matches("button, input, select, textarea, [tabindex]")) {
    element.dataset.lmSuppressShortcuts = "true";
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((flag) => flags[flag]).map((flag) => `cg-${flag}`)].join(" ");
}

// Make `old` look like `fresh`. An element whose data-id changes is replaced, with all it holds.
function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.id !== fresh.dataset?.id) {
    old.replaceWith(fresh);
  } else if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    if (old.type === "range") old.value = fresh.getAttribute("value");
    const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
    news.forEach((child, i) => (olds[i] ? patch(olds[i], child) : old.append(child)));
    olds.slice(news.length).forEach((child) => child.remove());
  }
}
