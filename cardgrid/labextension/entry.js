// What JupyterLab loads. It is the "container" of webpack's module federation, written by hand so
// that the extension needs no build: `init` is handed JupyterLab's own packages, and `get` gives
// the plugin. The other files are plain modules, and find those packages in `jupyter.js`.
(() => {
  const here = document.currentScript.src;
  let shared;
  (window._JUPYTERLAB ??= {}).cardgrid = {
    init(packages) {
      shared = packages;
    },
    async get() {
      await (await import(new URL("jupyter.js", here))).borrow(shared);
      const { plugin } = await import(new URL("plugin.js", here));
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
