// Whether the board's Python is still there. A busy kernel is; only Jupyter's own signs count.

const ENDED = ["restarting", "autorestarting", "terminating", "dead"];
const RETRY = 5000; // milliseconds between tries, once JupyterLab has given up on a connection

// Calls `changed` with "gone" (for good), "offline" (for now) or null (it is back), and with the
// name of the words that say so. The kit's extension marks a kernel whose notebook it can wake.
function watchKernel(model, changed, signal) {
  const kernel = model.widget_manager?.kernel;
  let whole, state = null;
  model.on("change:_watched", (each) => (whole = each));
  model.set?.("_watched", Math.random()); // only a change event hands over the whole model
  const set = (next) => {
    if (state === "gone" || state === next || signal.aborted) return;
    state = next;
    changed(state, state === "gone" && kernel?.cardgridWakes?.() ? "asleep" : state);
  };
  const checkComm = () => whole?.comm_live === false && set("gone");
  model.on("comm_live_update", checkComm);
  checkComm();

  if (!kernel?.connectionStatusChanged) return; // a front end that is not JupyterLab
  // The kernel may have been restarted from another window, or while we were away.
  const ask = async () => {
    const reply = await kernel.requestCommInfo({ target_name: "jupyter.widget" }).catch(() => null);
    if (reply?.content.comms && whole && !(whole.model_id in reply.content.comms)) set("gone");
  };
  const retry = () => {
    if (state === "offline" && !signal.aborted && kernel.connectionStatus === "disconnected") kernel.reconnect().catch(() => {});
  };
  const listeners = [
    [kernel.disposed, () => set("gone")],
    [kernel.statusChanged, (_, status) => (ENDED.includes(status) ? set("gone") : status === "starting" && ask())],
    [kernel.connectionStatusChanged, (_, status) => {
      set(status === "connected" ? null : "offline");
      if (status === "connected" && !state) ask();
      if (status === "disconnected") setTimeout(retry, RETRY);
    }],
  ];
  for (const [source, listener] of listeners) {
    source.connect(listener);
    signal.addEventListener("abort", () => source.disconnect(listener));
  }
}

// The scene as it is shown with no Python behind it: nothing is lit, and the words say why.
function stranded(scene, why) {
  const [headline, prompt] = scene.words[why];
  const unlit = (card) => ({ ...card, live: false, closes: null });
  const off = (button) => ({ ...button, enabled: false });
  return {
    ...scene, headline, prompt, last: "", status: "", buttons: [], slider: null, hinted: false, busy: false,
    seats: scene.seats.map((seat) => ({ ...seat, active: false, cards: seat.cards.map(unlit) })),
    piles: scene.piles.map(unlit),
    tools: scene.tools?.map(off),
    menu: scene.menu && { ...scene.menu, items: scene.menu.items.map(off) },
    // A form stays, with what was typed in it, for as long as Python may come back.
    ...(why === "offline" && scene.dialog
      ? { dialog: { ...scene.dialog, buttons: scene.dialog.buttons.map(off) }, notice: `${headline} ${prompt}` }
      : { dialog: null, notice: "" }),
  };
}
