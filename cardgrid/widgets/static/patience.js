// anywidget gives a widget's script two seconds to load. After that it raises "Failed to initialize
// model" and drops every message from the kernel. A slow laptop that is busy with Run All takes
// longer than that. So the first of our scripts to load lifts the limit for all our later widgets,
// and a widget that was made before then catches up if it was late.
function initialize({ model }) {
  model.on("change:_loaded", (whole) => {
    const anyModel = Object.getPrototypeOf(whole);
    const receive = Object.getPrototypeOf(anyModel)?._handle_comm_msg;
    if (!receive) return; // a front end that is not built on ipywidgets
    liftLimit(anyModel);
    // An empty message does nothing, and is refused only by a model that was late.
    whole._handle_comm_msg({ content: { data: {} } }).catch((error) => {
      console.warn(error); // JupyterLab would swallow it
      whole.comm?.on_msg(receive.bind(whole));
      whole.comm?.send({ method: "request_state" }, {});
    });
  });
  model.set("_loaded", true); // only a change event hands over the whole model
}

function liftLimit(anyModel) {
  if (anyModel.cardgridWaits) return;
  anyModel.cardgridWaits = true;
  const start = anyModel.initialize;
  anyModel.initialize = function (...args) {
    const timeout = AbortSignal.timeout;
    if (this.get("_esm")?.includes("cardgridWaits")) AbortSignal.timeout = () => new AbortController().signal;
    try {
      return start.apply(this, args);
    } finally {
      AbortSignal.timeout = timeout;
    }
  };
}
