// Around JupyterLab: start Python and say how it is doing, keep an early Shift+Enter,
// and suit a narrow screen and a finger.

import plan from "./plan.js";

const notice = document.getElementById("cg-python");
const words = notice.dataset;
const narrow = matchMedia("(max-width: 900px)");
const touch = matchMedia("(pointer: coarse)");
const linked = new URLSearchParams(location.search).getAll("path").at(-1);
const RUNS = /^(notebook|runmenu):run/;
const SLOW = 60_000; // milliseconds
let failure; // why the last Python did not start
let since = 0; // when it began to start
let hasRun = false;

// Each kernel is a worker, whose failure JupyterLite keeps to itself.
function watched(worker) {
  [failure, since] = [undefined, performance.now()];
  worker.addEventListener("message", ({ data }) => (failure = data?.pythonFailed ?? failure));
  worker.addEventListener("error", (error) => (failure = error.message ?? ""));
  return worker;
}

// The first kernel starts while JupyterLab does, and is handed over when JupyterLite asks for one.
function startPythonEarly() {
  let early;
  let first = !crossOriginIsolated; // there, JupyterLite uses another kind of worker
  const Plain = Worker;
  window.Worker = new Proxy(Plain, {
    construct(_, [url, options]) {
      if (!String(url).includes("pyodide-kernel-extension")) return new Plain(url, options);
      const worker = early ?? watched(new Plain(url, options));
      [early, first] = [undefined, false];
      return worker;
    },
  });
  const start = () => {
    if (first) early = watched(new Plain(new URL("worker.js", import.meta.url), { type: "module" }));
    first = false;
  };
  // Python reaches the student's files through the service worker, which must be there before it.
  const service = navigator.serviceWorker;
  if (!service || service.controller) start();
  else service.addEventListener("controllerchange", start);
}

function state() {
  const shell = window.jupyterapp?.shell;
  const session = shell?.currentWidget?.sessionContext;
  if (shell?.currentWidget && (!session || (session.isReady && session.hasNoKernel))) return "";
  if (["idle", "busy"].includes(session?.kernelDisplayStatus)) {
    return touch.matches && !hasRun ? "ready" : "";
  }
  if (failure !== undefined) return "failed";
  return performance.now() - since > SLOW ? "slow" : "starting";
}

function tell() {
  const now = state();
  if (now === notice.className) return;
  notice.className = now;
  notice.replaceChildren(words[now] ?? "");
  if (now === "failed") {
    const why = failure.trim().split("\n").at(-1);
    notice.append(Object.assign(document.createElement("small"), { textContent: why }));
  }
}

// JupyterLab skips a cell that is run before its notebook has been given a kernel.
function keepEarlyRuns({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = (name, args) => {
    if (!RUNS.test(name)) return execute(name, args);
    hasRun = true;
    const session = shell.currentWidget?.sessionContext;
    const run = () => execute(name, args);
    const done = session?.isReady === false ? session.ready.then(run) : run();
    const fetchAhead = () => dispatchEvent(new Event("cardgrid-fetch-ahead"));
    done.then(() => setTimeout(fetchAhead, plan.pause), () => {});
    return done;
  };
}

// The tabs of the last visit come back after the link's lesson has opened, and take its place.
async function keepTheLinkedLesson({ commands, restored, shell }) {
  await restored;
  const inFront = shell.currentWidget?.isVisible && shell.currentWidget.context?.path;
  if (linked && linked !== inFront) await commands.execute("docmanager:open", { path: linked });
}

// JupyterLab opens the list several times as it starts. After that, only the student does.
function closeTheFileList({ shell }) {
  const close = () => narrow.matches && !shell.leftCollapsed && shell.collapseLeft();
  shell.currentChanged.connect(close);
  shell.layoutModified.connect(close);
  const leave = () => shell.layoutModified.disconnect(close);
  addEventListener("keydown", leave, true);
  addEventListener("pointerdown", ({ target }) => target.closest(".lm-MenuBar, .jp-SideBar") && leave(), true);
}

// A menu runs the item that the pointer last moved over, and a tap does not move.
function pointBeforeTapping({ target, pointerType, clientX, clientY }) {
  if (pointerType === "mouse") return;
  target.closest(".lm-Menu")?.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
}

addEventListener("pointerdown", pointBeforeTapping, true);
startPythonEarly();
setInterval(tell, 200);
while (!window.jupyterapp) await new Promise((done) => setTimeout(done, 20));
keepEarlyRuns(window.jupyterapp);
closeTheFileList(window.jupyterapp);
keepTheLinkedLesson(window.jupyterapp).catch(console.warn);
