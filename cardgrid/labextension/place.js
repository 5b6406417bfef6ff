// Keeps the reader's place while the outputs above it change height.

const LINGER = 2000; // milliseconds: widgets are drawn a little after their cell has run
const MOVES = ["wheel", "touchstart", "pointerdown", "keydown"];

// Holds still the first cell that starts in view, until the reader moves. Returns a way to let go.
export function keepPlace(notebook) {
  const scroller = notebook.outerNode;
  const edge = () => scroller.getBoundingClientRect().top;
  const inView = notebook.widgets.map(({ node }) => node).filter((node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return bottom > edge() && top < edge() + scroller.clientHeight;
  });
  const anchor = inView.find((node) => node.getBoundingClientRect().top >= edge()) ?? inView[0];
  const offset = () => anchor.getBoundingClientRect().top - edge();
  const held = new AbortController();
  if (anchor) {
    const wanted = offset();
    const hold = () => {
      if (held.signal.aborted) return;
      if (anchor.offsetHeight && Math.abs(offset() - wanted) > 1) scroller.scrollTop += offset() - wanted;
      requestAnimationFrame(hold);
    };
    hold();
  }
  for (const move of MOVES) {
    document.addEventListener(move, () => held.abort(), { capture: true, passive: true, signal: held.signal });
  }
  return () => setTimeout(() => held.abort(), LINGER);
}
