// The look-up box of a report. Everything is shown through textContent, so nothing becomes markup.
const [page, [phrases, briefs], [notes, details]] = JSON.parse(document.getElementById("hands").textContent);
const box = document.getElementById("lookup");
const result = document.getElementById("result");

// Cards stay strings, since a JavaScript number loses digits past 2^53.
const keyOf = (cards) => (page.inOrder ? cards : [...cards].sort()).join(" ");
const rowsByKey = new Map();
briefs.forEach(([cards], row) => {
  const key = keyOf(cards.split(" "));
  if (!rowsByKey.get(key)?.push(row)) rowsByKey.set(key, [row]);
});

// This and readCard follow the card reader of make24-expr, and a browser test holds them to it.
function readHand(text) {
  const [cards, ...targets] = text
    .replace(/[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]/g, "")
    .replace(/[！-～𝟎-𝟿]/gu, (glyph) => glyph.normalize("NFKC"))
    .replace(/[−‐-―﹣➖]/g, "-")
    .replace(/[⁄∕]/g, "/")
    .replace(/^\s*\d+[.)]\s+(?=\S)/, "")
    .replace(/,(?=0\d\d)/g, "?")
    .toUpperCase()
    .split("=")
    .map((side) => side.split(/[\s,;、()[\]{}]+/).filter(Boolean));
  const isRun = cards.length === 1 && !page.sizes.includes(1) && /^[\dATJQK]+$/.test(cards[0]);
  return [(isRun ? [...cards[0]] : cards).map(readCard), targets.flat().map(readCard)];
}

// A card as a table writes it, such as 1/2 for 0.5; or undefined.
function readCard(word) {
  const rank = word.replace(/^[♠-♧CDHS](\d+|[ATJQK])$|^(\d+|[ATJQK])[♠-♧CDHS]$/, "$1$2");
  const number = rank.replace(/^-?[¼-¾⅐-⅞]$/, (glyph) => glyph.normalize("NFKC").replace("⁄", "/"));
  const [, sign, whole, places = "", under = "1"] =
    number.match(/^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*)|\/0*([1-9]\d*))?$/) ?? [];
  if (whole === undefined) return page.letters[rank];
  const [top, bottom] = [BigInt(sign + whole + places), BigInt(under + "0".repeat(places.length))];
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const common = gcd(bottom, top < 0 ? -top : top);
  return top / common + (bottom === common ? "" : `/${bottom / common}`);
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function describe(row) {
  const [cards, target, verdict, solution, level, score] = briefs[row];
  const [note, more = [], reasons = []] = details[row] ?? [];
  const puzzle = page.showsTargets ? `${cards} = ${phrases[target]}` : cards;
  const heading = element("p", "", element("b", "", puzzle + page.colon + phrases[verdict]));
  const [name, word] = page.levels[level] ?? [];
  if (name) heading.append(" ", element("span", `level ${name}`, `${word} ${score.toFixed(3)}`));
  const items = [solution, ...more].filter(Boolean).map((item) => element("li", "", item));
  return [
    heading,
    element("p", "note reasons", reasons.map((it) => notes[it]).join(page.semicolon)),
    element("p", "note part", notes[note] ?? ""),
    element("ul", "", ...items),
  ];
}

function show() {
  const [cards, targets] = readHand(box.value.trim() || box.placeholder);
  const isHand = page.sizes.includes(cards.length) && [...cards, ...targets].every(Boolean);
  const isWanted = (row) => targets.every((it) => ["", it].includes(phrases[briefs[row][1]]));
  const rows = (isHand && rowsByKey.get(keyOf(cards))?.filter(isWanted)) || [];
  result.replaceChildren(...rows.flatMap(describe));
  if (!rows.length) result.append(element("p", "note", isHand ? page.miss : page.help));
}

box.addEventListener("input", show);
show();
