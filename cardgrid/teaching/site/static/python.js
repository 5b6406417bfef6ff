// Starts Python in a kernel's worker. JupyterLite takes this module for Pyodide's own.

import plan from "./plan.js"; // written by `cardgrid site`

const here = (path) => new URL(path, import.meta.url).href;
const fetched = new Map();
const started = Promise.race([start(), interpreterFails()]);
started.catch((error) => postMessage({ pythonFailed: error.message ?? String(error) })); // to page.js

export async function loadPyodide({ stdout, stderr }) {
  const pyodide = await started;
  pyodide.setStdout({ batched: stdout });
  pyodide.setStderr({ batched: stderr });
  return pyodide;
}

async function start() {
  const folder = here(plan.pyodide.replace(/[^/]*$/, ""));
  const script = download(here("boot.py"));
  const { loadPyodide } = await import(here(plan.pyodide));
  const packages = [...plan.packages, ...plan.wheels.map(here)];
  const pyodide = await loadPyodide({ indexURL: folder, packages });

  // Pyodide carries on without a package that did not come.
  const loaded = Object.entries(pyodide.loadedPackages).flat();
  const lost = packages.find((name) => !loaded.includes(name));
  if (lost) throw new Error(lost);

  const later = {};
  for (const [name, path] of Object.entries(plan.later)) {
    later[name] = path ? here(path) : folder + pyodide.lockfile.packages[name].file_name;
  }
  const globals = pyodide.toPy({});
  pyodide.runPython(new TextDecoder().decode(await script), { globals, filename: "boot.py" });
  const wheels = Object.values(later);
  globals.get("boot")(pyodide.toPy(later), read, () => setTimeout(fetchAhead, plan.pause, wheels));
  return pyodide;
}

// Pyodide would wait for ever for an interpreter that is missing, or that this browser cannot run.
function interpreterFails() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (response, imports) => {
      const instance = instantiate(unpacked(response), imports);
      instance.catch(reject);
      return instance;
    };
  });
}

async function unpacked(coming) {
  const response = checked(await coming);
  if (!response.url.endsWith(".gzipped")) return response;
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers });
}

function checked(response) {
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

async function download(url) {
  return checked(await fetch(url)).arrayBuffer();
}

// So that a lesson goes on if the server is out of reach by the time it needs these.
async function fetchAhead(urls) {
  for (const url of urls) {
    if (!fetched.has(url)) fetched.set(url, await download(url).catch(() => undefined));
  }
}

// An import cannot await, so a wheel that has not come yet is fetched while Python stands still.
function read(url) {
  if (!fetched.get(url)) {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      return undefined;
    }
    if (request.status === 200) fetched.set(url, request.response);
  }
  return fetched.get(url);
}
