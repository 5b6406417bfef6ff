"""A board in a plain page, answered by this process: for tests that need no Jupyter."""

import json
from contextlib import contextmanager

from browser.harness import _browser
from browser.notebook import PATIENCE

MOUNT = """async ([script, style, scene, nulls]) => {
  const listeners = {};
  const read = text => JSON.parse(text, (_, value) => value ?? (nulls ? null : undefined));
  let state = read(scene);
  const model = {
    get: () => state,
    on: (name, listener) => listeners[name] = listener,
    off() {},
    async send(message) {
      state = read(await answer(JSON.stringify(message)));
      listeners['change:_scene']();
    },
  };
  document.head.appendChild(document.createElement('style')).textContent = style;
  const url = URL.createObjectURL(new Blob([script], {type: 'text/javascript'}));
  (await import(url)).default.render({model, el: document.querySelector('main')});
}"""
PAGE = '<!doctype html><body style="margin:0"><main></main>'


@contextmanager
def plain(board, viewport=(1280, 720), *, nulls=True, **options):
    """The board's locator. Without `nulls`, None arrives as `undefined`, as it does in the site."""

    def answer(message):
        board._receive(json.loads(message))
        return json.dumps(board._scene)

    size = dict(zip(("width", "height"), viewport, strict=True))
    with _browser().new_context(viewport=size, reduced_motion="reduce", **options) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.expose_function("answer", answer)
        page.set_content(PAGE)
        page.evaluate(MOUNT, [str(board._esm), str(board._css), json.dumps(board._scene), nulls])
        yield page.locator(".cg-board")
        assert not errors
