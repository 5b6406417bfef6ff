// JupyterLab's own packages, by their short names: `jupyter.notebook.INotebookTracker`.

const PACKAGES = [
  "@jupyterlab/apputils",
  "@jupyterlab/cells",
  "@jupyterlab/docmanager",
  "@jupyterlab/mainmenu",
  "@jupyterlab/notebook",
  "@jupyterlab/services",
  "@lumino/widgets",
];

export const jupyter = {};

export async function borrow(shared) {
  await Promise.all(PACKAGES.map(async (name) => {
    const [offer] = Object.values(shared[name]);
    jupyter[name.split("/")[1]] = (await offer.get())();
  }));
}
