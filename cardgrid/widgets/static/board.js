// Draws the scene that Python sends, and sends back what the user does. No rule lives here.
// display/scene.py lists what a scene and a message may hold.

const PATIENCE = 6000; // milliseconds without an answer before the board says so
const AREAS = { buttons: ".cg-speech", palette: ".cg-panels" }; // where each `focus` is
const FIRST_FIELD = ".cg-dialog :is(input, select, textarea, button, [tabindex])";
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

class BoardView {
  constructor(model, el) {
    this.model = model;
    this.id = Math.random().toString(36).slice(2);
    this.cursor = {}; // for each seat, the card that Tab stops on
    this.log = h("div", { class: "cg-unseen", role: "log", "aria-live": "polite" });
    this.root = h("div", { class: "cg-board", role: "group", tabindex: -1 }, h("div"), this.log);
    this.root.addEventListener("click", (event) => this.click(event));
    this.root.addEventListener("keydown", (event) => this.key(event));
    this.root.addEventListener("change", (event) => this.change(event.target));
    this.root.addEventListener("input", (event) => followTyping(event.target));
    this.root.addEventListener("keyup", () => this.root.classList.add("cg-typing"));
    this.life = new AbortController(); // ends what listens outside the board
    const { signal } = this.life;
    for (const kind of ["pointerdown", "keydown", "wheel", "pointercancel"]) {
      document.addEventListener(kind, (event) => this.attend(event), { capture: true, passive: true, signal });
    }
    this.own = 0; // the seat of the person who plays now, or who played last
    this.menu = new Menu(this.root, () => this.draw(), signal);
    this.room = new Room(this.root, () => this.fit(), signal);
    this.full = new FullScreen(this.root, el, () => this.moved(), signal);
    el.append(this.root);
    watchKernel(model, (state, why) => this.strand(state, why), signal);
    this.update();
    this.watcher = new IntersectionObserver((entries) => {
      this.inSight = entries.at(-1).isIntersecting;
      this.pace();
    });
    this.watcher.observe(this.root);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  draw() {
    const scene = this.absent ? stranded(this.scene, this.absent) : this.scene;
    patch(this.root.firstChild, sceneView(scene, this));
  }

  fit() {
    const layout = this.scene && this.room.layout(this.scene);
    if (!layout || layout === this.layout) return;
    this.layout = layout;
    this.draw();
  }

  // Into full screen, or out of it.
  moved() {
    if (this.life.signal.aborted) return;
    this.draw();
    this.fit();
    this.focusOn(this.find(FIRST_FIELD) ?? this.nextChoice());
  }

  // The page follows the game from a touch or a key on the board, until one scrolls or goes elsewhere.
  attend({ type, target, pointerType }) {
    this.followed = this.root.contains(target) && (type === "pointerdown" || type === "keydown");
    if (!this.followed) return;
    this.touched = type === "pointerdown" && pointerType !== "mouse";
    if (type === "pointerdown") this.root.classList.remove("cg-typing");
  }

  // Python is "gone" or "offline", or it is back.
  strand(state, why) {
    this.absent = why;
    this.silent = false;
    clearTimeout(this.waiting);
    if (!this.scene) return;
    if (state === "gone") this.full.leave(); // what to do about it is in the notebook
    this.draw();
    this.pace();
    if (state) this.log.append(h("p", {}, this.scene.words[why].join(" ")));
    else this.model.send({ action: "paint" });
  }

  update() {
    // The first scene is lost if it came before this script had loaded: see catch_up.js.
    if (!this.model.get("_scene").seats) return this.absent || this.model.send({ action: "paint" });
    const before = this.scene;
    const scene = (this.scene = this.model.get("_scene"));
    const focused = this.root.contains(document.activeElement) || (this.followed && this.touched) || this.full.on;
    const wereDown = [...this.root.querySelectorAll(".cg-seat .cg-down")].map((card) => card.dataset.key);
    clearTimeout(this.waiting);
    this.silent = false;
    this.root.lang = scene.lang;
    this.root.setAttribute("aria-label", scene.label);
    this.own = ownSeat(scene) ?? Math.min(this.own, scene.seats.length - 1);
    if (before?.seats.length !== scene.seats.length) this.layout = guessedLayout(scene);
    this.draw();
    if (!before || shapeOf(before) !== shapeOf(scene)) this.fit();
    if (before) {
      animate(this.root, scene, wereDown);
      this.announce(before, scene);
      const lead = ({ panels }) => panels?.[0]?.lead && panels[0].title;
      if (scene.aside !== before.aside || lead(scene) !== lead(before)) this.find(".cg-panels").scrollTop = 0;
      if (focused) this.moveFocus(before, scene);
      if (this.followed) this.follow(before, scene);
    }
    if (scene.epoch !== before?.epoch || scene.auto !== before?.auto) this.pace();
  }

  // Every view in sight keeps time. Python obeys the first, and finds the others out of date.
  pace() {
    const { auto, epoch } = this.scene ?? {};
    clearTimeout(this.timer);
    if (this.inSight && !this.absent && typeof auto === "number") {
      this.timer = setTimeout(() => this.send({ action: "auto", epoch }), auto);
    }
  }

  announce(before, scene) {
    const news = ["last", "instruction", "headline", "prompt", "aside"].filter((part) => scene[part] !== before[part]);
    const words = [scene.notice, ...news.map((part) => scene[part])].filter(Boolean).join(" ");
    if (words) this.log.append(h("p", {}, words));
    while (this.log.children.length > 6) this.log.firstChild.remove();
  }

  moveFocus(before, scene) {
    const typing = this.root.matches(".cg-typing");
    const lost = !this.root.contains(document.activeElement) || before.dialog?.title !== scene.dialog?.title;
    // A keyboard follows the game, unless it is busy with the tools or already among the buttons.
    const area = AREAS[scene.focus];
    const stays = document.activeElement.closest(area ? `.cg-top, ${area}` : ".cg-top");
    const moved = scene.focus !== before.focus || scene.prompt !== before.prompt || scene.editing;
    if (scene.dialog) {
      if (lost) this.find(FIRST_FIELD).focus();
    } else if (lost || ((typing || this.touched) && scene.focus && moved && !stays)) {
      this.focusOn(this.nextChoice());
    }
  }

  nextChoice() {
    const { focus } = this.scene;
    const selector = AREAS[focus] ? `${AREAS[focus]} .cg-button` : `[data-key="${focus}"], [data-seat="${focus}"] [tabindex="0"]`;
    return this.find(selector) ?? this.find("[data-key=draw]");
  }

  focusOn(target) {
    target.focus({ preventScroll: !this.root.matches(".cg-typing") });
  }

  // When there is something new to do, show the player's cards, the piles and the words together.
  follow(before, scene) {
    const same = ["epoch", "headline", "prompt", "last", "notice"].every((part) => scene[part] === before[part]);
    if (scene.dialog || (same && !before.dialog)) return;
    requestAnimationFrame(() => {
      const [table, seat, piles, words, palette] =
        [".cg-table", `[data-seat="${this.own}"]`, ".cg-piles", ".cg-speech", ".cg-panel:has(.cg-palette)"].map((part) => this.find(part));
      const tools = palette && this.find(".cg-tools"); // Undo belongs with the values
      this.room.reveal([table, palette, tools], [seat, piles, words, palette, tools], [seat, piles, words, palette], [seat, palette ?? words], [palette ?? seat]);
    });
  }

  send(message, buffers) {
    if (this.absent) return;
    this.model.send({ ...message, view: this.id }, undefined, buffers);
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => {
      this.silent = true;
      this.draw();
    }, PATIENCE);
  }

  click(event) {
    const target = event.target.closest("[data-key], [data-action], .cg-enlarge");
    if (!target) return;
    // A screen reader clicks with no pointer and no key.
    if (event.detail === 0) this.root.classList.add("cg-typing");
    if (target.matches(".cg-enlarge")) return this.full.on ? this.full.leave() : this.full.enter();
    const { key, action, value } = target.dataset;
    // A choice in the game counts once, and only for the cards that were on show.
    const once = key || target.matches(".cg-primary");
    if (once && event.detail > 1 && target === this.clicked) return;
    this.clicked = target;
    const epoch = once ? this.scene.epoch : undefined;
    if (key) {
      this.pointAt(target);
      this.send({ action: "card", key, epoch });
    } else if (!target.matches("[aria-disabled=true]")) {
      this.send({ action, epoch, value: value && JSON.parse(value), form: formValues(this.root) });
    }
  }

  async change(control) {
    if (control.dataset.slides) this.send({ action: control.dataset.slides, value: Number(control.value) });
    const file = control.files?.[0];
    if (!file) return;
    // One byte over the limit is enough for Python to refuse a large file.
    const content = await file.slice(0, Number(control.dataset.limit) + 1).arrayBuffer();
    this.send({ action: control.name, name: file.name }, [content]);
    control.value = "";
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target;
    const pile = Object.keys(this.scene.keys).find((key) => this.scene.keys[key] === event.key.toUpperCase());
    const tool = /^[a-z]$/i.test(event.key) && this.find(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
    if ((event.repeat || event.shiftKey) && event.key === "Enter" && target.matches(".cg-card, .cg-primary")) {
      // Neither a key held down nor the notebook's Shift+Enter plays a move.
    } else if (this.menu.key(event)) {
      // It was the menu's.
    } else if (this.absent) {
      return;
    } else if (this.scene.dialog) {
      if (event.key === "Escape") this.send({ action: "close", form: formValues(this.root) });
      else if (event.key === "Enter" && target.matches("input[type=text]")) this.find(".cg-dialog .cg-primary")?.click();
      else return;
    } else if (ARROWS[event.key] && target.matches(".cg-card, .cg-palette *")) {
      this.step(target, ...ARROWS[event.key]);
    } else if (tool) {
      if (!event.repeat) tool.click();
    } else if (pile) {
      this.find(`[data-key=${pile}]`).focus();
      if (!event.repeat) this.find(`[data-key=${pile}]`).click();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  step(card, down, right) {
    const group = card.closest(".cg-grid, .cg-piles, .cg-palette");
    const cards = [...group.querySelectorAll("button")];
    const at = cards.indexOf(card);
    const across = group.matches(".cg-grid") ? 4 : group.matches(".cg-palette") ? 5 : 1;
    const offEdge = across === 4 && [-1, 4].includes((at % 4) + right);
    const next = !offEdge && cards[at + across * down + right];
    if (!next) return;
    this.pointAt(next);
    next.focus();
  }

  pointAt(card) {
    const seat = card.closest("[data-seat]");
    if (!seat) return;
    const cards = [...seat.querySelectorAll(".cg-card")];
    this.cursor[seat.dataset.seat] = cards.indexOf(card);
    for (const other of cards) other.tabIndex = other === card ? 0 : -1;
  }
}

function render({ model, el }) {
  const view = new BoardView(model, el);
  const update = () => view.update();
  const receive = (message) => message.view === view.id && download(message.name, message.text);
  model.on("change:_scene", update);
  model.on("msg:custom", receive);
  return () => {
    model.off("change:_scene", update);
    model.off("msg:custom", receive);
    view.life.abort();
    view.watcher.disconnect();
    clearTimeout(view.timer);
    clearTimeout(view.waiting);
  };
}

export default { initialize, render };
