// One open notebook and its kernel: which cells are asleep, how to wake them, how to start afresh.
// Nothing here runs a cell unless the reader has asked.

import { Attempts } from "./attempts.js";
import { jupyter } from "./jupyter.js";
import { keepPlace } from "./place.js";
import { improveSaving } from "./saving.js";
import { Stills } from "./stills.js";
import { nameIn } from "./student.js";
import { speaker } from "./words.js";

const GONE = ["restarting", "autorestarting", "dead"];
const FORGET_GAMES = 'exec("from cardgrid.widgets.autosave import forget; forget()", {})';

export class Lesson {
  // `running` is a promise of whether the notebook had a kernel before this page opened it, and
  // `documents` is JupyterLab's document manager.
  constructor(context, running, documents) {
    this.context = context;
    this.session = context.sessionContext;
    this.panels = []; // one for each view of the notebook
    this.bars = [];
    this.attempts = new Attempts(context.model, improveSaving(this, documents));
    this.stills = new Stills(this);
    this.sleepers = new Set(); // the ids of cells that were run, but not by this kernel
    this.ran = new Set(); // and of those that this page has sent to this kernel
    this.kernels = 0; // counts starts and restarts, so that what waited for one can give up
    this.session.kernelChanged.connect(() => this.meetKernel());
    this.session.statusChanged.connect((_, status) => this.noteStatus(status));
    this.session.connectionStatusChanged.connect((_, status) => status === "connected" && this.checkKernel());
    this.session.iopubMessage.connect((_, message) => this.hear(message));
    context.model.contentChanged.connect(() => this.sleepers.size && this.show());
    // A kernel that was running is asked first. A new one may take many seconds to answer.
    Promise.all([running, context.ready]).then(([wasRunning]) => wasRunning || this.fallAsleep());
    if (this.kernel) this.meetKernel();
  }

  get kernel() {
    return this.session.session?.kernel;
  }

  // The models of the code cells.
  get cells() {
    return [...(this.context.model.cells ?? [])].filter((cell) => cell.type === "code");
  }

  get code() {
    return this.cells.map((cell) => cell.sharedModel.getSource()).join("\n");
  }

  get usesKit() {
    return /^\s*(from\s+|import\s+(.*,\s*)?)cardgrid\b/m.test(this.code);
  }

  // What Python is told with each cell: see display/extension.py.
  get marks() {
    const { guesses, seed } = this.attempts;
    return { cardgrid: { notebook: this.name, student: nameIn(this.context.model), guesses, seed } };
  }

  get name() {
    return this.context.path.split("/").at(-1);
  }

  get asleep() {
    return this.cells.some((cell) => this.sleepers.has(cell.id) && wasRun(cell));
  }

  // The language that the notebook sets, or else that of the menus.
  speaker() {
    return speaker(this.code.match(/^[^#\n]*set_language\(["']([\w-]+)/m)?.[1]);
  }

  show() {
    for (const bar of this.bars) bar.draw();
  }

  // Send the reader to the bar. `from` is "still" after a click on one, or "error".
  point(from) {
    if (!this.asleep || this.waking) return;
    this.pointed = from;
    for (const bar of this.bars) bar.flash();
    this.show();
  }

  fallAsleep(isAsleep = wasRun) {
    if (this.context.isDisposed || !this.usesKit) return;
    const sleepers = this.cells.filter((cell) => !this.ran.has(cell.id) && isAsleep(cell));
    this.sleepers = new Set(sleepers.map((cell) => cell.id));
    // Run All stops at a broken cell and clears the rest, so how far it went is then unknown.
    const last = this.cells.findLast(wasRun);
    this.toTheEnd = Boolean(last && errorOf(last));
    this.pointed = null;
    this.stills.redraw();
    this.show();
  }

  noteStatus(status) {
    if (GONE.includes(status)) this.loseKernel();
    else if (status === "starting") this.checkKernel();
    else if (status === "idle" || status === "busy") this.kernelGone = false;
  }

  async checkKernel() {
    if (!(await this.stills.allLost())) return;
    this.loseKernel();
    this.kernelGone = false; // it has answered
  }

  loseKernel() {
    this.kernels += 1;
    this.kernelGone = true;
    this.ran.clear();
    this.stills.inKernel.clear();
    this.fallAsleep();
  }

  async meetKernel() {
    const { kernel } = this;
    if (!kernel) return this.loseKernel();
    const mine = ++this.kernels;
    this.kernelGone = false;
    this.ran.clear();
    this.markRequests(kernel);
    kernel.cardgridWakes = () => this.usesKit; // so a board names the bar: see widgets/static/kernel.js
    await this.context.ready;
    if (!this.usesKit) return;
    // Both are questions, and run nothing. IPython defines `_i1` when it runs its first cell.
    const answers = await Promise.all([
      kernel.requestInspect({ code: "_i1", cursor_pos: 3, detail_level: 0 }),
      kernel.requestCommInfo({ target_name: "jupyter.widget" }),
    ]).catch(() => null);
    if (!answers || mine !== this.kernels) return;
    const [{ found }, { comms }] = answers.map((answer) => answer.content);
    this.stills.kernelHas(Object.keys(comms ?? {}));
    this.fallAsleep(found ? (cell) => this.stills.within(cell) : wasRun);
  }

  // Send the notebook's guesses along with each cell, and watch what comes back for a first try.
  markRequests(kernel) {
    const request = Object.getPrototypeOf(kernel).requestExecute.bind(kernel);
    kernel.requestExecute = (content, dispose, metadata) => {
      if (!metadata?.cellId || !this.usesKit) return request(content, dispose, metadata);
      // JupyterLab 4.4 runs a button's work in another thread, where Interrupt does not reach it.
      if (kernel.commsOverSubshells !== "disabled") kernel.commsOverSubshells = "disabled";
      this.sleepers.delete(metadata.cellId);
      this.ran.add(metadata.cellId);
      this.show();
      if (/\bmy_seed\(\s*\)/.test(content.code)) this.attempts.needSeed();
      const future = request(content, dispose, { ...metadata, ...this.marks });
      future.registerMessageHook(({ content: said }) => {
        const tried = said.metadata?.cardgrid;
        if (tried?.exercise && !metadata.waking) this.attempts.keepTry(tried, content.code);
        if (said.ename?.includes("NameError")) this.point("error"); // Pyodide's is "<class 'NameError'>"
        return true;
      });
      return future;
    };
  }

  hear({ header, content: { comm_id: id, data } }) {
    if (header.msg_type !== "comm_msg" || !this.stills.follows.size) return;
    const kind = data.content?.cardgrid;
    if (kind === "still") this.stills.store(id, data.content.data);
    else if (kind === "guess") this.attempts.keepGuess(data.content);
    else if (data.method !== "custom") this.stills.noteChange(id);
  }

  // Run the cells again, down to the last that had been run: those below would give answers away.
  // One at a time, so that a broken cell stops nothing and the page never empties.
  async wake(panel) {
    if (this.waking) return;
    const cells = this.cells;
    const reached = this.toTheEnd ? cells : cells.slice(0, cells.findLastIndex(wasRun) + 1);
    const release = keepPlace(panel.content);
    this.waking = { done: 0, total: reached.length };
    this.show();
    try {
      await this.needKernel();
      const mine = this.kernels;
      for (const model of reached) {
        if (mine !== this.kernels || panel.isDisposed) break;
        await this.runAgain(panel.content.widgets.find((cell) => cell.model === model));
        this.waking.done += 1;
        this.show();
      }
    } catch (error) {
      console.warn(error); // the kernel has gone, or did not start: the bar stays
    } finally {
      Object.assign(this, { waking: null, pointed: null });
      this.show();
      release();
    }
  }

  async runAgain(cell) {
    if (!cell) return; // deleted meanwhile
    // A cell that had to be interrupted might never end.
    if (errorOf(cell.model) !== "KeyboardInterrupt") {
      const mine = this.kernels;
      await jupyter.cells.CodeCell.execute(cell, this.session, { waking: true }).catch((error) => {
        if (mine !== this.kernels) throw error; // otherwise the reader ran or deleted it meanwhile
      });
    }
    this.sleepers.delete(cell.model?.id);
  }

  async needKernel() {
    const { session } = this;
    if (session.hasNoKernel || this.kernel?.status === "dead") {
      const { kernelspecs, default: usual } = session.specsManager.specs;
      const { name } = session.kernelPreference;
      await session.changeKernel({ name: name in kernelspecs ? name : usual });
    }
    await session.ready;
    await this.kernel.info;
  }

  // Forget the guesses, the first tries, the outputs and the games. The cells' text is not touched.
  async startAfresh() {
    this.attempts.forget();
    for (const cell of this.cells) cell.clearExecution();
    await (this.kernel && this.kernel.status !== "dead" ? this.session.restartKernel() : this.needKernel());
    await this.kernel.requestExecute({ code: FORGET_GAMES, store_history: false }, true, this.marks).done;
  }
}

function wasRun(cell) {
  return cell.executionCount !== null || cell.outputs.length > 0;
}

// The name of the error that a cell ended in, if it did. A hint may stand in the error's place.
function errorOf({ outputs }) {
  const last = outputs.length ? outputs.get(outputs.length - 1).toJSON() : {};
  return last.ename ?? last.metadata?.cardgrid?.error;
}
