// The look-up box of a report. Everything is shown through textContent, so nothing becomes markup.
const [letters, hands] = JSON.parse(document.getElementById("hands").textContent);
const box = document.getElementById("lookup");
const result = document.getElementById("result");

// Cards stay strings, since a JavaScript number loses digits past 2^53.
const keyOf = (cards) => [...cards].sort().join(" ");
const byKey = new Map(hands.map((hand) => [keyOf(hand.cards.split(" ")), hand]));

function readCards(text) {
  const plain = text.normalize("NFKC").toUpperCase().replace(/[♠♥♦♣♤♡♢♧、\uFE0E\uFE0F]/g, " ");
  return plain
    .replaceAll("−", "-")
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((word) => word.replace(/(?<=.)[SHDC]$/, ""))
    .map((word) => letters[word] ?? inLowestTerms(word));
}

// A table writes 0.5 and 2/4 as 1/2.
function inLowestTerms(word) {
  const [, sign, whole, places = "", under = "1"] = word.match(/^(-?)(\d+)(?:\.(\d+)|\/0*([1-9]\d*))?$/) ?? [];
  if (!whole) return word;
  const [top, bottom] = [BigInt(whole + places), BigInt(under + "0".repeat(places.length))];
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const common = gcd(top, bottom);
  return sign + top / common + (bottom === common ? "" : `/${bottom / common}`);
}

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function describe(hand) {
  const heading = element("p", "");
  heading.append(element("b", `${hand.cards}: ${hand.verdict}`));
  if (hand.level) heading.append(element("span", `${hand.level} ${hand.score.toFixed(3)}`, `level ${hand.level}`));
  const list = element("ul", "");
  for (const item of hand.items) list.append(element("li", item));
  return [heading, element("p", hand.reasons ?? "", "note"), list];
}

function show() {
  const cards = readCards(box.value || box.placeholder);
  const hand = byKey.get(keyOf(cards));
  const size = hands[0].cards.split(" ").length;
  const miss = cards.length === size ? "That hand is not in this table." : `Type ${size} cards, in any order.`;
  result.replaceChildren(...(hand ? describe(hand) : [element("p", miss, "note")]));
}

box.addEventListener("input", show);
show();
