// Where the seats and the piles go, and how large a card is, in a felt of a given size.
// This is arithmetic only. The margins, in pixels, are those of felt.css.

const FINGER = 44; // the width of a card that is easy to tap
const SMALLEST = 34; // under this, the felt grows taller than it was asked to be
const [GAP, SPACE] = [3, 6]; // between cards; between seats, and around them
const SEAT = { wide: 19, tall: 54 }; // what a seat adds to its cards, with the name above them
const FLAT_SEAT = { wide: 111, tall: 22 }; // and with the name beside them
const PILE = { wide: 58, title: 18 };

// The cells around a table, clockwise from the bottom left, as [row, column].
function clockwise(rows, columns) {
  const cells = [];
  for (let row = rows; row > 1; row--) cells.push([row, 1]);
  for (let column = 1; column <= columns; column++) cells.push([1, column]);
  for (let row = 2; columns > 1 && row <= rows; row++) cells.push([row, columns]);
  for (let column = columns - 1; rows > 1 && column > 1; column--) cells.push([rows, column]);
  return cells;
}

// Every way to seat `count` players. The piles have a column, a row, or a cell that no seat needs.
function* seatings(count) {
  for (let columns = Math.min(count, 2); columns <= Math.min(count, 4); columns++) {
    const rows = Math.ceil(count / columns);
    const cells = clockwise(rows, columns);
    if (rows === 3 && columns === 3) {
      yield { rows, columns, cells, piles: "cell", at: "2 / 2" };
    } else if (cells.length > count) {
      yield { rows, columns, cells, piles: "cell", at: cells[count].join(" / ") };
    } else {
      const [left, above] = [Math.floor(columns / 2), Math.floor(rows / 2)];
      const aside = cells.map(([row, column]) => [row, column + (column > left)]);
      const apart = cells.map(([row, column]) => [row + (row > above), column]);
      yield { rows, columns, cells: aside, piles: "column", at: `1 / ${left + 1} / ${rows + 1}` };
      yield { rows, columns, cells: apart, piles: "row", at: `${above + 1} / 1 / auto / ${columns + 1}` };
    }
  }
}

// The widest and the tallest card that a seating has room for.
function sized(seating, flat, width, height) {
  const { rows, columns, piles } = seating;
  const seat = flat ? FLAT_SEAT : SEAT;
  const across = width - SPACE - columns * (seat.wide + 3 * GAP + SPACE);
  const down = height - SPACE - rows * (seat.tall + 2 * GAP + SPACE);
  const wide = piles === "column"
    ? Math.min((across - 2 * SPACE) / (4 * columns + 1), (across - SPACE - PILE.wide) / (4 * columns))
    : across / (4 * columns);
  let tall = piles === "row" ? (down - PILE.title - SPACE) / (3 * rows + 1) : down / (3 * rows);
  if (piles === "column") tall = Math.min(tall, (height - 4 * SPACE) / 3 - PILE.title);
  return { ...seating, flat, across, wide, tall };
}

// Large cards give up a little of their size for air between them.
function cardSize(wide, tall, largest, least) {
  const w = Math.floor(Math.min(wide, largest, Math.max(least, tall / 1.12, Math.min(tall / 0.95, FINGER))));
  const h = Math.floor(Math.min(1.34 * w, Math.max(tall, least)));
  const air = Math.floor(Math.max(0, w - FINGER) / 5);
  return { w: w - air, h: h - air, gap: GAP + Math.ceil(air / 2) };
}

// For a phone: the player's own grid and the piles are large, and the others come after the words.
function spotlight(count, width, height, largest) {
  const across = width - 2 * SPACE - SEAT.wide - 3 * GAP;
  const beside = Math.min((across - 2 * SPACE) / 5, (across - SPACE - PILE.wide) / 4);
  const columns = count === 2 ? 1 : Math.min(count - 1, Math.max(2, Math.floor(width / 150)));
  const small = Math.floor(Math.min(38, ((width - SPACE) / columns - SPACE - 18) / 4));
  const others = Math.ceil((count - 1) / columns) * (3 * small + 56);
  const piles = beside >= FINGER ? "column" : "row";
  const tallIn = (room) => (room - SEAT.tall - 30) / (piles === "row" ? 4.3 : 3);
  const tall = Math.max(tallIn(height - others), Math.min(tallIn(height), 62));
  return { ...cardSize(piles === "row" ? across / 4 : beside, tall, largest, FINGER), piles, small, spotlight: true };
}

// The seating with the largest cards. A name goes beside its cards only if they gain by it.
function arrange(count, width, height, largest) {
  const worth = ({ wide, tall, flat, piles }) =>
    Math.min(wide, tall / 1.05, largest) * (flat ? 0.88 : 1) * (piles === "row" ? 0.96 : 1);
  const all = [...seatings(count)].flatMap((seating) => [false, true].map((flat) => sized(seating, flat, width, height)));
  const best = all.filter(({ wide }) => wide >= SMALLEST).sort((a, b) => worth(b) - worth(a))[0];
  if (!best || best.tall < 28 || (best.wide < FINGER && width < 500)) return spotlight(count, width, height, largest);
  const size = cardSize(best.wide, best.tall, largest, SMALLEST);
  const roomy = best.piles === "column" && best.across - 4 * best.columns * size.w > 2 * Math.max(size.w, PILE.wide) + 90;
  return { ...best, ...size, piles: roomy ? "cell" : best.piles, fits: best.tall >= SMALLEST };
}
