// A widget lives in its kernel. Its output also holds a still, which is kept up to date here while
// the widget lives, and is shown in its place once it has gone. See widgets/pictured.py.

import { jupyter } from "./jupyter.js";

const VIEW = "application/vnd.jupyter.widget-view+json";
const STILL = "application/vnd.cardgrid.still"; // names the renderer, and is in no file
const QUIET = 600; // milliseconds without a change before a new still is asked for
const SAVE_WAITS = 1500; // and how long a save waits for it, since Python may be busy

export class Stills {
  constructor(lesson) {
    this.lesson = lesson;
    this.inKernel = new Set(); // the widgets that the kernel had when this page came to it
    this.lost = new Set(); // those that went unseen, so that JupyterLab takes them for live
    this.follows = new Map(); // for each live output's widget, the widgets inside it
    this.changed = new Set();
    this.asked = new Set();
  }

  lives(id) {
    const { kernel, kernelGone } = this.lesson;
    if (!kernel || kernelGone || this.lost.has(id)) return false;
    return this.inKernel.has(id) || kernel.hasComm(id);
  }

  // Whether a cell shows a still in place of a widget.
  within(cell) {
    return views(cell).some(({ id }) => !this.lives(id));
  }

  // Have a notebook choose between the live view and the still. A widget that lives was made by
  // the reader's own kernel, so it is shown even if the file is not trusted.
  showIn(rendermime) {
    const { preferredMimeType, createRenderer } = Object.getPrototypeOf(rendermime);
    rendermime.preferredMimeType = (data, safe) => {
      const id = data[VIEW]?.model_id;
      if (id === undefined || !this.lesson.usesKit) return preferredMimeType.call(rendermime, data, safe);
      if (!this.lives(id)) return STILL;
      if (data[VIEW].cardgrid) this.follows.set(id, data[VIEW].cardgrid.follows);
      return preferredMimeType.call(rendermime, data, "any");
    };
    rendermime.createRenderer = (type) => {
      if (type === STILL) return new Still(rendermime, this.lesson);
      const renderer = createRenderer.call(rendermime, type);
      if (type !== VIEW) return renderer;
      // A new still must not draw the live widget again: it would lose the focus.
      const render = renderer.renderModel.bind(renderer);
      renderer.renderModel = async (output) => (this.storing ? undefined : render(output));
      return renderer;
    };
  }

  // Swap each output that is shown live for its still, or back, where that is now the right one.
  // A board that is on the page stays, since it says by itself that Python has gone.
  redraw() {
    for (const cell of this.lesson.panels.flatMap((panel) => panel.content.widgets)) {
      for (const { id, index, output } of views(cell.model)) {
        const area = cell.outputArea;
        const isStill = area.widgets[index]?.widgets?.at(-1) instanceof Still;
        if (!isStill && output.toJSON().data[VIEW].cardgrid?.stays) continue;
        if (isStill === this.lives(id)) area.onModelChanged(area.model, { type: "set", newIndex: index, newValues: [output] });
      }
    }
  }

  // Whether the kernel has lost all its widgets, as when it was restarted from another window.
  async allLost() {
    const had = [...this.follows.keys()].filter((id) => this.lives(id));
    const answer = had.length && (await this.lesson.kernel.requestCommInfo({}).catch(() => null));
    const comms = answer?.content?.comms;
    if (!comms || had.some((id) => id in comms || !this.lives(id))) return false;
    for (const id of had) this.lost.add(id);
    return true;
  }

  kernelHas(ids) {
    this.inKernel = new Set(ids);
    this.asked.clear();
    this.redraw();
    this.changed = new Set(this.follows.keys()); // they may have moved since the file was saved
    this.ask();
  }

  noteChange(changedId) {
    for (const [id, inside] of this.follows) {
      if (inside.includes(changedId)) this.changed.add(id);
    }
    clearTimeout(this.timer);
    if (this.changed.size) this.timer = setTimeout(() => this.ask(), QUIET);
  }

  ask() {
    const { kernel } = this.lesson;
    for (const id of this.changed) {
      if (!this.lives(id)) continue;
      const request = jupyter.services.KernelMessage.createMessage({
        msgType: "comm_msg",
        channel: "shell",
        session: kernel.clientId,
        metadata: { cardgrid: {} },
        content: { comm_id: id, data: { method: "custom", content: { cardgrid: "still" } } },
      });
      const done = kernel.sendShellMessage(request, false).done.catch(() => {}).then(() => this.asked.delete(done));
      this.asked.add(done);
    }
    this.changed.clear();
  }

  async catchUp() {
    this.ask();
    await Promise.race([Promise.all(this.asked), new Promise((late) => setTimeout(late, SAVE_WAITS))]);
  }

  store(id, data) {
    this.storing = true;
    try {
      for (const view of this.lesson.cells.flatMap(views).filter((each) => each.id === id)) {
        if (JSON.stringify(view.output.data) === JSON.stringify(data)) continue;
        view.output.setData({ data });
        this.lesson.context.model.dirty = true;
      }
    } finally {
      this.storing = false;
    }
  }
}

// The outputs of a cell's model that are widgets.
function views(cell) {
  const outputs = Array.from({ length: cell.outputs?.length ?? 0 }, (_, index) => cell.outputs.get(index));
  return outputs
    .map((output, index) => ({ output, index, id: output.toJSON().data?.[VIEW]?.model_id }))
    .filter(({ id }) => id !== undefined);
}

// Draws its parts with JupyterLab's own renderers, which clean whatever is not trusted.
class Still extends jupyter.widgets.Panel {
  constructor(rendermime, lesson) {
    super();
    Object.assign(this, { rendermime, lesson });
    this.addClass("cg-still");
    this.node.addEventListener("click", () => lesson.point("still"));
  }

  async renderModel({ data, metadata, trusted }) {
    const { before, after } = data[VIEW].cardgrid ?? {};
    for (const old of [...this.widgets]) old.dispose();
    const tag = new jupyter.widgets.Widget({ tag: "p" });
    tag.addClass("cg-still-tag");
    this.addWidget(tag);
    const parts = [before ?? [], data, after ?? []].flat().map(async (part) => {
      const { [VIEW]: _, ...bundle } = part ?? {};
      const type = this.rendermime.preferredMimeType(bundle, trusted ? "any" : "ensure");
      if (!type) return;
      const renderer = this.rendermime.createRenderer(type);
      this.addWidget(renderer);
      await renderer.renderModel(this.rendermime.createModel({ data: bundle, metadata, trusted }));
    });
    const [say] = await Promise.all([this.lesson.speaker(), ...parts]);
    tag.node.textContent = say("Asleep: this is only a picture. Wake the lesson to use it.");
  }
}
