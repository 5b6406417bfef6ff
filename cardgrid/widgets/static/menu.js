// The menu in the top line. The page opens and closes it: Python only hears of the item chosen.

function itemView(item) {
  const element = buttonView({ ...item, pressed: undefined });
  const tick = typeof item.pressed === "boolean";
  element.className = "cg-item";
  element.tabIndex = -1;
  element.setAttribute("role", tick ? "menuitemcheckbox" : "menuitem");
  if (tick) element.setAttribute("aria-checked", item.pressed);
  return element;
}

function menuView({ label, items }, open) {
  return h("div", { class: "cg-menu", "data-id": "menu" },
    h("button", { type: "button", class: "cg-opener", "aria-haspopup": "menu", "aria-expanded": String(open) }, label),
    h("div", { class: "cg-items", role: "menu", "aria-label": label, hidden: !open && "" }, items.map(itemView)));
}

class Menu {
  constructor(root, draw, signal) {
    this.root = root;
    this.draw = draw;
    this.open = false;
    const leave = (target) => this.open && !root.querySelector(".cg-menu")?.contains(target) && this.show(false);
    document.addEventListener("pointerdown", (event) => leave(event.target), { capture: true, signal });
    root.addEventListener("focusout", (event) => event.relatedTarget && leave(event.relatedTarget));
    root.addEventListener("click", ({ target }) => {
      if (target.closest(".cg-opener")) this.open ? this.close() : this.enter(0);
      else if (this.open && target.closest(".cg-item:not([aria-disabled=true])")) this.close();
    });
  }

  get items() {
    return [...this.root.querySelectorAll(".cg-item")];
  }

  show(open) {
    this.open = open;
    // An output clips what sticks out of it, so a long menu scrolls.
    if (open) this.root.style.setProperty("--below", `${this.root.querySelector(".cg-main").offsetHeight}px`);
    this.draw();
  }

  enter(index) {
    if (!this.open) this.show(true);
    this.items.at(index % this.items.length)?.focus({ preventScroll: !this.root.matches(".cg-typing") });
  }

  close() {
    this.root.querySelector(".cg-opener").focus({ preventScroll: true });
    this.show(false);
  }

  // Whether the key was the menu's.
  key({ key, target }) {
    if (!target.closest(".cg-menu")) return false;
    const at = this.items.indexOf(target);
    const next = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[key];
    if (next !== undefined) this.enter(next);
    else if (!this.open) return false;
    else if (key === "Escape") this.close();
    else if (key === "Tab") return this.close(), false; // the browser goes on from the opener
    else if (/^\p{L}$/u.test(key)) this.spell(key.toLowerCase(), at);
    else return false;
    return true;
  }

  // A letter goes to the next item that begins with it.
  spell(letter, at) {
    const found = this.items.flatMap((item, n) => (item.textContent.toLowerCase().startsWith(letter) ? [n] : []));
    if (found.length) this.enter(found.find((n) => n > at) ?? found[0]);
  }
}
