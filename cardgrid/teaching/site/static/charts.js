// Stands for plotly's JupyterLab extension, 5 MB, until there is a chart to draw.
{
  const NAME = "jupyterlab-plotly";
  const MIME = "application/vnd.plotly.v1+json";
  const address = new URL(new URL(document.currentScript.src).searchParams.get("real"), document.currentScript.src);
  let shared, loading;

  async function load() {
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { onload, onerror, src: address }));
    });
    const real = window._JUPYTERLAB[NAME];
    await real.init(shared);
    const [extension] = [(await real.get("./mimeExtension"))().default].flat();
    return extension.rendererFactory;
  }

  // A download that failed is tried again for the next chart.
  function factory() {
    loading ??= load();
    loading.catch(() => (loading = undefined));
    return loading;
  }

  async function get() {
    const [lumino] = Object.values(shared["@lumino/widgets"]);
    const { Panel } = (await lumino.get())();
    function createRenderer(options) {
      const panel = new Panel();
      panel.renderModel = async (model) => {
        const real = await factory();
        if (panel.isDisposed) return;
        if (!panel.widgets.length) panel.addWidget(real.createRenderer(options));
        await panel.widgets[0].renderModel(model);
      };
      return panel;
    }
    const rendererFactory = { safe: true, mimeTypes: [MIME], createRenderer };
    return () => ({ id: "@jupyterlab/plotly-extension:factory", rendererFactory, rank: 2, dataType: "json" });
  }

  (window._JUPYTERLAB ??= {})[NAME] = { init: (scope) => (shared = scope), get };
  addEventListener("cardgrid-fetch-ahead", factory, { once: true });
}
