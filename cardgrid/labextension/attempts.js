// Keeps guesses, first tries and the student's seed in the notebook's metadata.
// docs/coming-back.md gives the format, and classroom/attempts.py reads it.

const METADATA = "cardgrid_attempts";
const VERSION = 1;
const LONGEST_CODE = 4000;

export class Attempts {
  constructor(model, saveSoon) {
    this.model = model;
    this.saveSoon = saveSoon;
  }

  // Null if a later kit wrote them: they are then neither used nor changed.
  get kept() {
    const kept = this.model.getMetadata(METADATA);
    if (kept?.version > VERSION) return null;
    return kept?.version === VERSION ? kept : { version: VERSION };
  }

  get guesses() {
    return this.kept?.guesses ?? {};
  }

  get seed() {
    return this.kept?.seed;
  }

  // Drawn when it is first used, so that copies of one blank file each get their own.
  needSeed() {
    const { kept, seed } = this;
    if (!kept || (Number.isSafeInteger(seed) && seed >= 0)) return;
    this.write({ ...kept, seed: crypto.getRandomValues(new Uint32Array(1))[0] });
  }

  keepGuess({ name, entry, replaces }) {
    if (replaces || !this.guesses[name]) this.keep("guesses", name, entry);
  }

  keepTry({ exercise, right, answer }, code) {
    if (this.kept?.first_tries?.[exercise]) return;
    this.keep("first_tries", exercise, { right, answer, code: [...code].slice(0, LONGEST_CODE).join("") });
  }

  keep(kind, name, entry) {
    const kept = this.kept;
    if (kept) this.write({ ...kept, [kind]: { ...kept[kind], [name]: { ...entry, time: now() } } });
  }

  forget() {
    this.write({ version: VERSION, afresh: now() });
  }

  write(attempts) {
    this.model.setMetadata(METADATA, attempts);
    this.model.dirty = true;
    this.saveSoon();
  }
}

function now() {
  return new Date().toISOString().replace(/\.\d+/, "");
}
