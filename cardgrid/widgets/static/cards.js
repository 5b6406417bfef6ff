// The felt: seats, piles and cards, and how cards move.

// Seats go clockwise around the piles, seat 0 first. Each is [row, column] of a 3 × 3 table.
const PLACES = {
  3: [[2, 1], [1, 1], [1, 3]],
  4: [[2, 1], [1, 1], [1, 3], [2, 3]],
  5: [[3, 2], [2, 1], [1, 1], [1, 3], [2, 3]],
  6: [[3, 2], [3, 1], [1, 1], [1, 2], [1, 3], [3, 3]],
  7: [[3, 2], [3, 1], [2, 1], [1, 1], [1, 3], [2, 3], [3, 3]],
  8: [[3, 2], [3, 1], [2, 1], [1, 1], [1, 2], [1, 3], [2, 3], [3, 3]],
};

const LAYOUTS = { 1: "cg-for-two", 2: "cg-for-two", 3: "cg-for-four cg-for-three", 4: "cg-for-four" };

function heatColour(heat) {
  const end = heat < 0.5 ? "--cold" : "--hot";
  return `color-mix(in srgb, var(${end}) ${Math.round(200 * Math.abs(heat - 0.5))}%, var(--mild))`;
}

function markView(mark, flip = false) {
  if (!mark) return null;
  const heated = typeof mark.heat === "number";
  const style = heated && `--heat:${heatColour(mark.heat)}`;
  return h("span", { class: classes("cg-mark", { best: mark.best, heated, flip }), style },
    flip ? "↻" : mark.best && "★", mark.text);
}

// A chequered flag, as at the end of a race.
function closesView(words) {
  return words && h("span", { class: "cg-closes", "aria-hidden": "true" });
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

function seatView(seat, index, count, cursor) {
  const [row, column] = PLACES[count]?.[index] ?? [];
  const label = [seat.name, seat.tag, seat.note, seat.total].filter(Boolean).join(", ");
  const cardsOf = (r) => seat.cards.slice(4 * r, 4 * r + 4).map((card, c) =>
    h("div", { role: "gridcell" }, cardView(card, 4 * r + c === (cursor[index] ?? 0))));
  return h(
    "div",
    {
      class: classes("cg-seat", { active: seat.active, alarm: seat.alarm }),
      style: row && `--row:${row};--column:${column}`,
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

function feltView(scene, cursor) {
  const count = scene.seats.length;
  const piles = scene.piles.map((pile) =>
    h("div", { class: `cg-pile cg-pile-${pile.key}` },
      h("span", { "aria-hidden": "true" }, pile.title),
      cardView(pile, pile.key !== "hand" || pile.face === "up" || pile.live)));
  return h(
    "div",
    { class: `cg-felt ${LAYOUTS[count] ?? "cg-for-eight"}` },
    h("div", { class: "cg-piles" }, piles),
    scene.seats.map((seat, index) => seatView(seat, index, count, cursor)),
  );
}

// Cards fly along the scene's flights, and those that were face down turn over.
function animate(root, scene, wereDown) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const face = (key) => root.querySelector(`[data-key="${key}"] .cg-face`);
  const flights = scene.flights ?? [];
  for (const [from, to] of flights) {
    if (face(to).parentNode.matches(".cg-none")) continue;
    const [a, b] = [from, to].map((key) => face(key).parentNode.getBoundingClientRect());
    const away = `translate(${a.left - b.left}px, ${a.top - b.top}px)`;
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
