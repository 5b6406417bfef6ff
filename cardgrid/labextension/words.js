// The extension's sentences come from the kit's own catalogues, which are copied to `locale/`.

const catalogues = new Map();

// A function like the kit's `say`. The language is the menus' by default, and one that has no
// catalogue gets the English.
export function speaker(lang = document.documentElement.lang.split(/[-_]/)[0] || "en") {
  if (!catalogues.has(lang)) catalogues.set(lang, load(lang));
  return catalogues.get(lang);
}

async function load(lang) {
  const url = new URL(`locale/${lang}.po`, import.meta.url);
  const answer = lang !== "en" && (await fetch(url).catch(() => null));
  const found = readCatalogue(answer?.ok ? await answer.text() : "");
  return (english, values = {}) =>
    (found.get(english) || english).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// As `read_catalogue` in i18n.py, for the entries that have no context.
function readCatalogue(text) {
  const found = new Map();
  for (const block of text.split(/\n\s*\n/)) {
    if (/^(msgctxt|#,.*\bfuzzy\b)/m.test(block)) continue;
    const field = (name) => {
      const lines = block.match(new RegExp(`^${name}((?:\\s*".*")+)`, "m"))?.[1].match(/".*"/g) ?? [];
      return lines.map((line) => line.slice(1, -1).replace(/\\(.)/g, (_, c) => (c === "n" ? "\n" : c))).join("");
    };
    found.set(field("msgid"), field("msgstr"));
  }
  return found;
}
