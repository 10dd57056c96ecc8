// Finds the brackets that have no partner.
const BRACKET = /\\left\.|\\right\.|[()[\]{},]/g;
const CLOSER = { "(": ")", "[": "]", "{": "}" };
// What stands before the bracket of a label, as in "1) ...", "Step 2) ..." and "a) 0.3 b) 0.7".
const LABEL = /(?:^|\n) *(?:\d{1,2}[a-z]?|\p{L}+)$|(?:[.,;:\d]|step|case|part) +(?:\d{1,2}|[a-z])$/iu;
const AFTER_LABEL = /^\s*[^-+*/^=\s)]|^ -\S/;

// An interval, such as [0, 1), may close with the other kind. LaTeX's \left. and \right. match anything.
function closes(opening, mark) {
  const isInterval = opening.hasComma && "([".includes(opening.mark) && ")]".includes(mark);
  return CLOSER[opening.mark] === mark || isInterval || opening.mark === "\\left." || mark === "\\right.";
}

// `unmatched` holds places in the text, and `pairs` the places of both ends.
function matchBrackets(text) {
  const open = [];
  const unmatched = [];
  const pairs = [];
  for (const { 0: mark, index: place } of text.matchAll(BRACKET)) {
    if (mark === ",") {
      if (open.length) open.at(-1).hasComma = true;
    } else if (mark in CLOSER || mark === "\\left.") {
      open.push({ mark, place });
    } else if (open.some((opening) => closes(opening, mark))) {
      while (!closes(open.at(-1), mark)) unmatched.push(open.pop().place);
      pairs.push([open.pop().place, place]);
    } else {
      const isListLabel = mark === ")" && LABEL.test(text.slice(0, place)) && AFTER_LABEL.test(text.slice(place + 1));
      if (!isListLabel || open.length) unmatched.push(place);
    }
  }
  return { unmatched: [...unmatched, ...open.map(({ place }) => place)], pairs };
}
