// The projector. Python draws each slide, and keeps the answer until it is asked for.

function add(parent, tag, properties = {}) {
  const child = parent.appendChild(Object.assign(document.createElement(tag), properties));
  child.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys
  return child;
}

function render({ model, el }) {
  const words = model.get("_words");
  const root = add(el, "div", { className: "cg-pool" });
  const adding = add(root, "details", { open: model.get("_scene").simulated });
  const problems = add(root, "div", { className: "cg-problems" });
  const stage = add(root, "div", { className: "cg-slide" });
  const top = add(stage, "div", { className: "cg-row" });
  const lessons = add(add(top, "label", { textContent: `${words.lesson} ` }), "select");
  const tabs = add(top, "div", { className: "cg-row cg-tabs" });
  const hiding = add(top, "label");
  const hide = add(hiding, "input", { type: "checkbox" });
  hiding.append(` ${words.hide}`);
  const full = add(top, "button", { textContent: words.full, hidden: !document.fullscreenEnabled });
  const status = add(stage, "p", { className: "cg-class" });
  const title = add(stage, "p", { className: "cg-slide-title" });
  const picture = add(stage, "div", { className: "cg-picture", role: "img" });
  const bottom = add(stage, "div", { className: "cg-bottom" });
  const caption = add(bottom, "p", { role: "status" });
  const reveal = add(bottom, "button", { className: "cg-reveal" });
  add(adding, "summary", { textContent: words.add });
  const paste = add(adding, "textarea", { rows: 2, placeholder: words.paste, ariaLabel: words.paste, spellcheck: false });
  const accept = ".zip,.ipynb,.txt,.csv,.tsv";
  const files = add(add(adding, "label", { textContent: `${words.upload} ` }), "input", { type: "file", multiple: true, accept });

  lessons.onchange = () => model.send({ lesson: lessons.value, slide: "" });
  reveal.onclick = () => model.send({ reveal: true });
  full.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen());
  hide.onchange = () => {
    if (hide.checked) adding.open = false; // what was pasted holds names
    model.send({ names: !hide.checked });
  };
  let timer;
  paste.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => model.send({ paste: paste.value.slice(0, words.largest / 4).toWellFormed() }), 250);
  };
  files.onchange = async () => {
    for (const file of [...files.files]) {
      model.send({ file: file.name }, undefined, file.size > words.largest ? [] : [await file.arrayBuffer()]);
    }
    files.value = "";
  };
  root.addEventListener("keydown", pressEnter);

  function update() {
    const scene = model.get("_scene");
    const focused = tabs.contains(document.activeElement);
    lessons.replaceChildren(...scene.lessons.map((each) => new Option(each, each, false, each === scene.lesson)));
    lessons.parentNode.hidden = scene.lessons.length < 2;
    tabs.replaceChildren();
    for (const [slide, textContent] of scene.slides) {
      const tab = add(tabs, "button", { textContent, ariaPressed: slide === scene.slide, onclick: () => model.send({ slide }) });
      if (focused && slide === scene.slide) tab.focus();
    }
    hide.checked = !scene.names;
    status.textContent = scene.status;
    status.classList.toggle("cg-simulated", scene.simulated);
    title.textContent = picture.ariaLabel = scene.title;
    picture.innerHTML = scene.picture; // Python has escaped every name in it
    caption.textContent = scene.caption;
    reveal.textContent = scene.reveal;
    reveal.hidden = picture.hidden = !scene.slide;
    problems.replaceChildren();
    problems.tabIndex = scene.problems.length ? 0 : -1; // a long list scrolls, so that the chart stays in sight
    for (const [kind, which] of scene.problems) {
      add(problems, "b", { textContent: `⚠ ${kind}` });
      const list = add(problems, "ul");
      for (const textContent of which) add(list, "li", { textContent });
    }
  }
  update();
  model.on("change:_scene", update);
  return () => model.off("change:_scene", update);
}

// JupyterLab has cancelled what Enter does on a button.
function pressEnter(event) {
  if (event.key !== "Enter" || event.shiftKey || !event.target.matches("button, summary")) return;
  event.preventDefault();
  event.stopPropagation();
  event.target.click();
}

export default { initialize, render };
