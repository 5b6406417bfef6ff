// A small line chart of chances, as SVG: a line for each seat, and numbered dots on the lines.

const INKS = ["#2b87c8", "#e08a00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c8c8c", "#8f6bd8"];
const DASHES = ["none", "7 3", "2 2", "9 3 2 3"];
const PLOT = { left: 42, top: 10, width: 468, height: 170 };

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(2));
  return element;
}

function stroke(seat) {
  return { fill: "none", stroke: INKS[seat], "stroke-width": 2.2, "stroke-dasharray": DASHES[seat % 4] };
}

function linesView({ label, lines, across, rules, levels, dots }) {
  const { left, top, width, height } = PLOT;
  const x = (move) => left + (width * move) / Math.max(1, lines[0].values.length - 1);
  const y = (chance) => top + height * (1 - chance);
  const chart = svg("svg", { viewBox: "0 0 520 214", role: "img", "aria-label": label },
    levels.map(([level, text]) => [
      svg("path", { class: "cg-rule", d: `M${left} ${y(level)}h${width}` }),
      svg("text", { x: left - 5, y: y(level) + 4, "text-anchor": "end" }, text)]),
    rules.map(([move, text]) => [
      svg("path", { class: "cg-rule", d: `M${x(move)} ${top}v${height + 13}` }),
      svg("text", { x: x(move) + 4, y: y(0) + 13 }, text)]),
    svg("text", { x: left + width / 2, y: y(0) + 29, "text-anchor": "middle" }, across),
    lines.map(({ values }, seat) =>
      svg("polyline", { ...stroke(seat), "stroke-linejoin": "round", points: values.map((v, n) => `${x(n)},${y(v)}`).join(" ") })),
    dots.map(([move, seat], n) =>
      svg("g", { class: "cg-dot", transform: `translate(${x(move)} ${y(lines[seat].values[move])})` },
        svg("circle", { r: 8 }), svg("text", { y: 4, "text-anchor": "middle" }, String(n + 1)))).reverse());
  const key = lines.map(({ name }, seat) =>
    h("span", {}, svg("svg", { viewBox: "0 0 24 8", "aria-hidden": "true" }, svg("path", { ...stroke(seat), d: "M0 4h24" })), h("bdi", {}, name)));
  return h("div", { class: "cg-lines" }, h("div", { class: "cg-key" }, key), chart);
}
