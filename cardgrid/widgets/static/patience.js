// anywidget gives a widget's script two seconds to load. After that it still draws the widget, but
// drops every message from the kernel. A slow laptop that is busy with Run All takes longer than
// that. So once the script has loaded, messages go straight to the ipywidgets model underneath.
function initialize({ model }) {
  model.on("change:_loaded", (whole) => {
    const receive = Object.getPrototypeOf(Object.getPrototypeOf(whole))?._handle_comm_msg;
    if (receive) whole.comm?.on_msg(receive.bind(whole));
  });
  model.set("_loaded", true); // only a change event hands over the whole model
}
