// anywidget gives a widget's script two seconds to load. After that it raises "Failed to initialize
// model" and drops every message from the kernel. The kit's extension lifts that limit. Where it is
// missing, a widget that was late listens to the kernel itself, and asks for its state again.
function initialize({ model }) {
  model.on("change:_loaded", (whole) => {
    const receive = Object.getPrototypeOf(Object.getPrototypeOf(whole))?._handle_comm_msg;
    if (!receive) return; // a front end that is not built on ipywidgets
    // An empty message does nothing, and is refused only by a model that was late.
    whole._handle_comm_msg({ content: { data: {} } }).catch((error) => {
      console.warn(error); // JupyterLab would swallow it
      whole.comm?.on_msg(receive.bind(whole));
      whole.comm?.send({ method: "request_state" }, {});
    });
  });
  model.set("_loaded", true); // only a change event hands over the whole model
}
