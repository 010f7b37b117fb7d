"use strict";
// Corpus text reaches the page only as text nodes.

const ROWS_ON_A_PAGE = 10;
const SAME_LETTER = { "ı": "i", "ک": "ك", "گ": "ك", "ڭ": "ك", "ݣ": "ك", "ي": "ی", "ى": "ی", "ە": "ه" };

/** What a search compares: no case, accents, izafet hyphens or joiners, and one form of kaf and ye. */
function fold(text) {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\u064b-\u0655\u200c'’‘-]/g, "")
    .replace(/[ıکگڭݣيىە]/g, (letter) => SAME_LETTER[letter]);
}

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function sentence(side, text, guessed, terms) {
  const node = element("p", side);
  node.lang = side === "ottoman" ? "ota" : "tr";
  node.dir = side === "ottoman" ? "rtl" : "ltr";
  text.split(" ").forEach((word, at) => {
    const kind = guessed.includes(at) ? "guess" : terms.some((term) => fold(word).includes(term)) ? "found" : "";
    node.append(at ? " " : "", kind ? element("mark", kind, word) : word);
  });
  return node;
}

function browse(root, { sides, rows }) {
  const [search, split, onlyGuessed, status, previous, next, body] = [
    "[type=search]", "select", "[type=checkbox]", "output", ".previous", ".next", ".rows",
  ].map((selector) => root.querySelector(selector));
  let folded, matches, terms, first;

  function filter() {
    terms = fold(search.value).split(/\s+/).filter(Boolean);
    if (terms.length) folded ??= rows.map(([texts, , place]) => fold(`${texts.join(" ")} ${place}`));
    matches = rows.filter(
      ([, itsSplit, , , marks], at) =>
        (!split?.value || split.value === itsSplit) &&
        (!onlyGuessed?.checked || marks.length) &&
        terms.every((term) => folded[at].includes(term)),
    );
    show(0);
  }

  function show(from) {
    first = from;
    const shown = matches.slice(first, first + ROWS_ON_A_PAGE);
    body.replaceChildren(
      ...shown.map(([texts, itsSplit, place, score, marks]) => {
        const about = [itsSplit, score === null ? "" : `score ${score.toFixed(2)}`, place].filter(Boolean).join(" · ");
        const forms = sides.map((side, at) => sentence(side, texts[at], marks[at] ?? [], terms));
        return element("div", "row", element("p", "about", about), element("div", "texts", ...forms));
      }),
    );
    const [low, high, all] = [first + 1, first + shown.length, matches.length].map((n) => n.toLocaleString("en"));
    status.value = shown.length ? `${low}–${high} of ${all}` : "Nothing matches";
    previous.disabled = first === 0;
    next.disabled = first + shown.length >= matches.length;
  }

  root.addEventListener("input", filter);
  previous.addEventListener("click", () => show(first - ROWS_ON_A_PAGE));
  next.addEventListener("click", () => show(first + ROWS_ON_A_PAGE));
  filter();
}

const listings = JSON.parse(document.getElementById("listings").textContent);
document.querySelectorAll(".listing").forEach((root, at) => browse(root, listings[at]));
