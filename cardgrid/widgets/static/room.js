// How much room a board has, and keeping what the player needs inside it.

const BESIDE = 780; // the narrowest board that has its panels beside the cards
const CODE = 68; // room left in view for the two lines of code above a board
const PALETTE = 190; // and for the values to pick from, when they are under the cards

class Room {
  constructor(root, changed, signal) {
    this.root = root;
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || changed()));
    this.sizes.observe(root);
    addEventListener("resize", changed, { signal });
    signal.addEventListener("abort", () => {
      this.sizes.disconnect();
      this.output?.classList.remove("cg-whole-width");
    });
  }

  // What scrolls the board: itself in full screen, else the notebook, else the page.
  get scroller() {
    return this.root.closest(".cg-full > *, .jp-WindowedPanel-outer");
  }

  // The layout of a scene that is on the page, or undefined while it is hidden.
  layout(scene) {
    const { seats, compact, panels } = scene;
    const { root, scroller } = this;
    if (!root.offsetWidth) return undefined;
    const full = scroller === root;
    if (scroller && !full) {
      if (this.watched !== scroller) this.sizes.observe((this.watched = scroller));
      // Where width is short, the margin that holds the cell's number is given to the cards.
      this.output = root.closest(".jp-OutputArea");
      this.output?.classList.toggle("cg-whole-width", scroller.offsetWidth < (seats.length > 2 ? 1100 : 760));
    }
    const [outer, top] = [root.firstChild.offsetWidth, root.querySelector(".cg-top").offsetHeight];
    // A frame of another front end grows with what it holds, so its height says nothing.
    const view = scroller?.clientHeight ?? (window === parent ? innerHeight : 0.7 * screen.height);
    const key = [outer, view, full && top, shapeOf(scene)].join();
    if (key === this.key) return this.last;
    const side = panels?.length ? Math.min(Math.max(244, 0.25 * outer), 310) + 10 : 0;
    const under = outer <= BESIDE;
    const width = outer - (under ? 0 : side);
    const picking = under && hasPalette(scene);
    const main = view - top - (full ? 16 : 4) - (picking ? PALETTE : 0);
    const speech = width < 420 ? 104 : width < 620 ? 84 : 64;
    const largest = full ? 200 : compact ? 60 : under ? 70 : 92;
    const within = (height) => ({ ...arrange(seats.length, width, height - speech, largest), height, speech, picking });
    const [modest, most] = [within(main - CODE), within(main)];
    this.key = key;
    return (this.last = !full && modest.fits && modest.w >= Math.min(most.w, 40) ? modest : most);
  }

  // Scroll as little as will show the first of these lists of elements that fits, or else the last.
  reveal(...choices) {
    const view = this.scroller?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
    const spans = choices.map((elements) => {
      const boxes = elements.filter(Boolean).map((element) => element.getBoundingClientRect());
      return [Math.min(...boxes.map((box) => box.top)) - view.top, Math.max(...boxes.map((box) => box.bottom)) - view.bottom];
    });
    const [above, below] = spans.find(([above, below]) => below <= above) ?? spans.at(-1);
    const by = below > 1 ? below : above < -1 ? Math.max(above, below) : 0;
    if (by) (this.scroller ?? window).scrollBy({ top: by, behavior: calm() ? "instant" : "smooth" });
  }
}

function hasPalette({ panels = [] }) {
  return panels.some((panel) => panel.blocks.some((block) => block.kind === "palette"));
}

// What a layout depends on, in a scene.
function shapeOf(scene) {
  return [scene.seats.length, scene.compact, !scene.panels?.length, hasPalette(scene)].join();
}

// What is drawn until the board is on the page and can be measured.
function guessedLayout({ seats }) {
  return { ...arrange(seats.length, 700, 400, 84), height: 464, speech: 64 };
}
