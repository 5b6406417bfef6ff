// The kit's buttons and fields keep their keys from JupyterLab, whose "d d" would delete the cell.
// That would keep Ctrl+S from it too, so this hands that one key on, once for the whole page.
if (!window.cardgridSaves) {
  window.cardgridSaves = true;
  addEventListener("keydown", (event) => {
    const { key, code, keyCode, ctrlKey, metaKey, altKey, shiftKey, target } = event;
    if (keyCode !== 83 || !(ctrlKey || metaKey) || altKey || shiftKey) return;
    if (!target.closest?.("[data-lm-suppress-shortcuts]")?.closest(".cg-full, .cg-board, .cg-predict, .cg-control")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code, keyCode, ctrlKey, metaKey, bubbles: true, cancelable: true }));
  }, true);
}
