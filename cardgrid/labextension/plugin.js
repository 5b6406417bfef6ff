// The extension: it follows every notebook, and does something only in those that import cardgrid.

import { Bar } from "./bar.js";
import { jupyter } from "./jupyter.js";
import { Lesson } from "./lesson.js";
import { bePatient } from "./patience.js";
import { NameBar, copyCodes } from "./student.js";
import { speaker } from "./words.js";

const AFRESH = "cardgrid:start-afresh";
const lessons = new WeakMap(); // by the notebook's context, which its views share

export const plugin = {
  id: "cardgrid:lessons",
  description: "Keeps a cardgrid lesson whole when it is reopened.",
  autoStart: true,
  requires: [jupyter.notebook.INotebookTracker, jupyter.docmanager.IDocumentManager],
  optional: [jupyter.mainmenu.IMainMenu, jupyter.apputils.ICommandPalette],
  activate(app, notebooks, documents, menus, palette) {
    bePatient();
    copyCodes();
    const href = new URL("style.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    notebooks.forEach((panel) => follow(app, documents, panel));
    notebooks.widgetAdded.connect((_, panel) => follow(app, documents, panel));
    addAfresh(app, notebooks, menus, palette);
  },
};

function follow({ serviceManager: { sessions } }, documents, panel) {
  const { context } = panel;
  if (!lessons.has(context)) {
    const running = sessions.ready.then(() => [...sessions.running()].some(({ path }) => path === context.path));
    lessons.set(context, new Lesson(context, running, documents));
  }
  const lesson = lessons.get(context);
  const bar = new Bar(lesson, panel);
  new NameBar(lesson, panel);
  lesson.panels.push(panel);
  lesson.bars.push(bar);
  panel.disposed.connect(() => {
    lesson.panels = lesson.panels.filter((each) => each !== panel);
    lesson.bars = lesson.bars.filter((each) => each !== bar);
  });
  lesson.stills.showIn(panel.content.rendermime);
  if (context.isReady && lesson.usesKit) lesson.stills.redraw();
  bar.draw();
}

async function addAfresh(app, notebooks, menus, palette) {
  const current = () => lessons.get(notebooks.currentWidget?.context);
  await app.started; // by then the menus' language is known
  const say = await speaker();
  app.commands.addCommand(AFRESH, {
    label: say("Start This Lesson Afresh…"),
    isVisible: () => Boolean(current()?.usesKit),
    isEnabled: () => Boolean(current()?.usesKit) && app.shell.currentWidget === notebooks.currentWidget,
    execute: () => confirmAfresh(current()),
  });
  menus?.runMenu.addGroup([{ command: AFRESH }], 1000);
  palette?.addItem({ command: AFRESH, category: "cardgrid" });
}

async function confirmAfresh(lesson) {
  const { Dialog, showDialog } = jupyter.apputils;
  const say = await lesson.speaker();
  const { button } = await showDialog({
    title: say("Start {name} afresh?", { name: lesson.name }),
    body: say("Your guesses, your first tries, the games of this lesson and every output will be forgotten. What you typed in the cells stays."),
    buttons: [Dialog.cancelButton({ label: say("Keep my work") }), Dialog.warnButton({ label: say("Start afresh") })],
    defaultButton: 0,
  });
  if (button.accept) await lesson.startAfresh();
}
