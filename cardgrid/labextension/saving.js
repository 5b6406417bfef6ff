// JupyterLab saves by itself every two minutes. A guess or a first try cannot be made again, so it
// is saved sooner.

const SOON = 1000; // milliseconds

// Make each save of a lesson wait for its newest stills. Returns a function that saves it soon.
export function improveSaving(lesson, documents) {
  const { context } = lesson;
  const save = context.save.bind(context);
  // Two saves at once would each take the other for a change made behind its back.
  let last = Promise.resolve();
  context.save = () => {
    if (!lesson.usesKit) return save();
    return (last = last.catch(() => {}).then(() => lesson.stills.catchUp()).then(save));
  };

  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const allowed = !context.isDisposed && documents.autosave && context.contentsModel?.writable;
      if (allowed && context.model.dirty) context.save().catch(console.warn);
    }, SOON);
  };
}
