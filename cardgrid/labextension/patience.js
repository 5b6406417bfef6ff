// anywidget gives a widget's script two seconds to load, and after that drops every message from the
// kernel. A slow laptop that is busy with Run All takes longer. The limit is no setting, so this
// lengthens the one timer that anywidget asks for. Without the extension, a late widget catches up
// by itself: see widgets/static/catch_up.js.

const ANYWIDGET_WAITS = 2000; // milliseconds
const WE_WAIT = 300_000;

export function bePatient() {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (delay) =>
    timeout(delay === ANYWIDGET_WAITS && new Error().stack.includes("/anywidget/") ? WE_WAIT : delay);
}
