// The felt: seats, piles and cards, and how cards move.

function heatColour(heat) {
  const end = heat < 0.5 ? "--cold" : "--hot";
  return `color-mix(in srgb, var(${end}) ${Math.round(200 * Math.abs(heat - 0.5))}%, var(--mild))`;
}

function markView(mark, flip = false) {
  if (!mark) return null;
  const heated = typeof mark.heat === "number";
  const style = heated && `--heat:${heatColour(mark.heat)}`;
  return h("span", { class: classes("cg-mark", { best: mark.best, heated, flip, bare: !mark.text }), style },
    flip ? "↻" : mark.best && "★", mark.text);
}

// A chequered flag, as at the end of a race.
function closesView(words) {
  const checks = "M6 4h3v3H6m6-3h3v3h-3M9 7h3v3H9m6-3h3v3h-3M6 10h3v3H6m6-3h3v3h-3";
  return words && svg("svg", { class: "cg-closes", viewBox: "0 0 22 22", "aria-hidden": "true" },
    svg("path", { d: "M4 3h2v16H4M6 4h12v9H6", fill: "#fff" }), svg("path", { d: checks }),
    svg("path", { d: "M6 3.5h12.5v10H6", fill: "none", stroke: "#fff" }));
}

function cardView(card, tabbable) {
  const { live, recent, faded, chosen, mark } = card;
  const hot = typeof mark?.heat === "number";
  const style = [
    card.colour && `--colour:${card.colour};--level:${card.level}`,
    hot && `--heat:${heatColour(mark.heat)}`,
  ];
  return h(
    "button",
    {
      type: "button",
      class: classes(`cg-card cg-${card.face}`, { live, recent, faded, chosen, hot, long: card.text?.length > 2 }),
      style: style.filter(Boolean).join(";") || null,
      "data-key": card.key,
      "aria-label": card.label,
      "aria-disabled": String(!live),
      title: [card.closes, mark?.label, card.flip?.label].filter(Boolean).join("\n") || null,
      tabindex: tabbable ? 0 : -1,
    },
    h("span", { class: "cg-face" }, h("span", { class: "cg-value" }, card.text ?? card.count)),
    markView(mark),
    markView(card.flip, true),
    closesView(card.closes),
  );
}

function seatView(seat, index, { cursor, layout, own }) {
  const label = [seat.name, seat.tag, seat.note, seat.total].filter(Boolean).join(", ");
  const cardsOf = (r) => seat.cards.slice(4 * r, 4 * r + 4).map((card, c) =>
    h("div", { role: "gridcell" }, cardView(card, 4 * r + c === (cursor[index] ?? 0))));
  return h(
    "div",
    {
      class: classes("cg-seat", { active: seat.active, alarm: seat.alarm, own: index === own }),
      style: layout.cells && `grid-area:${layout.cells[index].join("/")}`,
      "data-seat": index,
    },
    h("div", { class: "cg-who" },
      h("bdi", { class: "cg-name", title: seat.name }, seat.name),
      seat.tag && h("span", { class: "cg-tag" }, seat.tag)),
    h("div", { class: "cg-points" }, h("span", { class: "cg-note" }, seat.note), h("span", {}, seat.total)),
    h("div", { class: "cg-letters", "aria-hidden": "true" }, [..."ABCD"].map((letter) => h("span", {}, letter))),
    h("div", { class: "cg-grid", role: "grid", "aria-label": label },
      [0, 1, 2].map((r) => h("div", { role: "row", "data-row": r + 1 }, cardsOf(r)))),
  );
}

function feltView(scene, view) {
  const { w, h: height, gap, small, flat, at, piles: shape } = view.layout;
  const piles = scene.piles.map((pile) =>
    h("div", { class: `cg-pile cg-pile-${pile.key}` },
      h("span", { "aria-hidden": "true" }, pile.title),
      cardView(pile, pile.key !== "hand" || pile.face === "up" || pile.live)));
  return h(
    "div",
    { class: classes("cg-felt", { flat, small: w < 54 }), style: `--w:${w}px;--h:${height}px;--gap:${gap}px;--small:${small ?? w}px` },
    h("div", { class: `cg-piles cg-in-${shape}`, style: at && `grid-area:${at}` }, piles),
    scene.seats.map((seat, index) => seatView(seat, index, view)),
  );
}

// The seat that a person is asked to click in, if there is one.
function ownSeat({ seats, piles, editing }) {
  const asked = (seat) => (editing ? seat.cards.some((card) => card.chosen) : seat.active && [...seat.cards, ...piles].some((card) => card.live || card.chosen));
  return seats.some(asked) ? seats.findIndex(asked) : null;
}

function calm() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

// Cards fly along the scene's flights, and those that were face down turn over.
function animate(root, scene, wereDown) {
  if (calm()) return;
  const face = (key) => root.querySelector(`[data-key="${key}"] .cg-face`);
  const flights = scene.flights ?? [];
  for (const [from, to] of flights) {
    if (face(to).parentNode.matches(".cg-none")) continue;
    const [a, b] = [from, to].map((key) => face(key).parentNode.getBoundingClientRect());
    const scale = b.width / face(to).offsetWidth || 1; // of full screen
    const away = `translate(${(a.left - b.left) / scale}px, ${(a.top - b.top) / scale}px)`;
    face(to).animate(
      [{ transform: away, zIndex: 5 }, { transform: "none", zIndex: 5 }],
      { duration: 420, easing: "cubic-bezier(.3, .1, .2, 1)" },
    );
  }
  for (const key of wereDown) {
    if (face(key)?.parentNode.matches(".cg-up") && !flights.some(([, to]) => to === key)) {
      face(key).animate([{ transform: "rotateY(90deg)" }, { transform: "none" }], { duration: 280, easing: "ease-out" });
    }
  }
}
