// The frame of a scene: the top line, the felt with the words under it, and the side.

function sliderView({ action, label, value, most }) {
  return h("input", { type: "range", min: 0, max: most, value, "aria-label": label, "data-slides": action });
}

function speechView(scene, notice) {
  const choices = [...scene.seats.flatMap((seat) => seat.cards), ...scene.piles, ...(scene.buttons ?? [])];
  const closes = choices.find((choice) => choice.closes)?.closes;
  return h("div", { class: "cg-speech" },
    h("div", { class: "cg-words" },
      h("p", { class: "cg-prompt" }, h("strong", {}, scene.headline), " ", scene.prompt),
      notice ? h("p", { class: "cg-notice" }, notice) : h("p", { class: "cg-last" }, scene.last),
      scene.aside && h("p", { class: "cg-why" }, scene.aside),
      closes && h("p", { class: "cg-legend" }, closesView(closes), scene.words.flag)),
    h("div", { class: "cg-buttons" }, (scene.buttons ?? []).map(buttonView), scene.slider && sliderView(scene.slider)));
}

function topView(scene, { menu, full }) {
  return h("div", { class: "cg-top" },
    scene.instruction
      ? h("p", { class: "cg-instruction" }, scene.instruction)
      : h("div", { class: "cg-heads" }, h("p", { class: "cg-round" }, scene.title), h("p", { class: "cg-status" }, scene.status)),
    h("div", { class: "cg-buttons cg-tools" }, (scene.tools ?? []).map(buttonView)),
    h("div", { class: "cg-buttons" }, fullScreenView(scene.words, full.on), scene.menu && menuView(scene.menu, menu.open)));
}

function sceneView(scene, view) {
  const { compact, success, hinted, editing, busy, dialog, panels = [] } = scene;
  const { layout, absent } = view;
  const notice = view.silent ? scene.words.silent : scene.notice;
  const covered = Boolean(dialog) && "";
  return h(
    "div",
    {
      class: classes("cg-scene", { compact, success, hinted, editing, busy, absent }),
      style: `--room:${layout.height}px;--speech:${layout.speech}px`,
      "data-serial": scene.serial,
    },
    topView(scene, view),
    h("div", { class: classes("cg-main", { covered: dialog, picking: layout.picking }) },
      h("div", { class: classes("cg-table", { spotlight: layout.spotlight }), inert: covered },
        feltView(scene, view), speechView(scene, !dialog && notice)),
      h("div", { class: "cg-side", inert: covered, hidden: !panels.length && "" },
        h("div", { class: "cg-panels", tabindex: 0 }, panels.map(panelView))),
      dialog && dialogView(dialog, notice)),
    h("p", { class: "cg-help" }, scene.help),
  );
}
