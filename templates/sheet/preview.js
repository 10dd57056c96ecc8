// Shows an answer under its box: the formulas that are certain typeset, and all the rest as it was typed.
const MAX_PREVIEW = 12000; // characters, which is the most that the marker reads
const MAX_TOKENS = 300; // in one formula
const LIST_LABEL = /^\s*(?:[-*•]\s|\(?(?:\d{1,2}[a-z]?|[a-z]|[ivx]+)\)\s|\d{1,2}\.\s)/i;
// Other words may be arithmetic, as in "square root of 1/2" and "1/2 squared", and move the line of a fraction.
const anyWordOf = (list) => new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`, "i");
const LEADS_TO_A_FORMULA = anyWordOf(`is are was be so then thus hence therefore gives? get have that with where since
  about approximately answer mean variance mode probability [가-힣]*[은는이가서면약] 평균 분산 답 즉`);
const FOLLOWS_A_FORMULA = anyWordOf(`is so which where with because since then
  이?다 입니다 이고 이며 이므로 인 [은는이가을를]`);

function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

// Outside brackets, relations, punctuation and words that stand by themselves part one formula from the next.
function partsFormulas(tokens, place) {
  const [before, token, after] = [tokens[place - 1], tokens[place], tokens[place + 1]];
  const endsFreely = !after || Boolean(after.gap);
  if (token.kind === "relation") return true;
  if ([",", ";", ":", "."].includes(token.kind)) return endsFreely;
  if (token.kind !== "word") return false;
  const startsFreely = !before || Boolean(token.gap) || FOLLOWS_A_FORMULA.test(token.text);
  return startsFreely && (endsFreely || [",", ";", ":", "."].includes(after.kind));
}

// The line's tokens as pieces, each with the tokens that stand on either side of it.
function piecesOf(tokens) {
  const pieces = [{ tokens: [] }];
  let depth = 0;
  tokens.forEach((token, place) => {
    if (depth === 0 && partsFormulas(tokens, place)) {
      pieces.at(-1).after = token;
      pieces.push({ tokens: [], before: token });
      return;
    }
    depth += ["open", "{"].includes(token.kind) - ["close", "}"].includes(token.kind);
    pieces.at(-1).tokens.push(token);
  });
  return pieces;
}

// The (2) that numbers an equation, or the (95%) after an interval, is no factor.
function endsInATag(tokens) {
  const [open, inside, close] = tokens.slice(-3);
  const isSetOff = tokens.length === 3 || (open?.gap && inside?.kind !== "name");
  return open?.kind === "open" && close?.kind === "close" && Boolean(isSetOff) && !inside.text.includes(",");
}

function typesetPiece({ tokens, before, after }) {
  const isBesideOtherWords = (before?.kind === "word" && !LEADS_TO_A_FORMULA.test(before.text))
    || (after?.kind === "word" && !FOLLOWS_A_FORMULA.test(after.text));
  const regroups = tokens.some(({ kind }) => kind === "/" || kind === "scientific");
  return tokens.length > MAX_TOKENS || (regroups && isBesideOtherWords) || endsInATag(tokens) ? null : typeset(tokens);
}

function previewOfLine(line) {
  const label = line.match(LIST_LABEL)?.[0] ?? "";
  const rest = line.slice(label.length);
  const found = []; // { start, end, math }
  const pieces = piecesOf(tokensOf(rest));
  for (const piece of pieces) {
    const { tokens, before } = piece;
    const math = typesetPiece(piece);
    if (!math) continue;
    const hasRelation = before?.kind === "relation";
    if (hasRelation) math.prepend(having("form", "infix", node("mo", before.text)));
    found.push({ start: (hasRelation ? before : tokens[0]).start, end: tokens.at(-1).end, math });
  }
  // The $ around a formula is only clutter once the formula is typeset.
  const isAllTypeset = found.length && found.length === pieces.filter(({ tokens }) => tokens.length).length;
  const between = (start, end) => rest.slice(start, end).replace(/\$|\\[()[\]]/g, (mark) => (isAllTypeset ? "" : mark));
  const parts = found.flatMap(({ start, math }, place) => [between(found[place - 1]?.end ?? 0, start), math]);
  return [label, ...parts, between(found.at(-1)?.end ?? 0)];
}

function withMarks(line, places) {
  return line.split("").map((character, place) => (places.includes(place) ? html("mark", "", character) : character));
}

// A formula that runs over a line break cannot be read a line at a time.
function runsOn(upper = "", lower = "") {
  return /(?:[/^_]|\*\*|\b(?:exp|log|ln|sqrt|over|of|by))[\s\\&$]*$/.test(upper)
    || /^[\s\\&$]*(?:[/^_]|\*\*|over\b)/.test(lower);
}

// The elements to show under a box.
function preview(text, words) {
  if (text.length > MAX_PREVIEW) return [html("p", "warning", words["too-long"])];
  const { unmatched, pairs } = matchBrackets(text);
  const lines = [...text.matchAll(/.*\S.*/g)];
  const rows = lines.map(({ 0: line, index: start }, number) => {
    const holds = (place) => start <= place && place < start + line.length;
    const faults = unmatched.filter(holds).map((place) => place - start);
    const isPartOfMore = pairs.some(([from, to]) => (from < start && to >= start) || (holds(from) && !holds(to)))
      || runsOn(lines[number - 1]?.[0], line) || runsOn(line, lines[number + 1]?.[0]);
    const shown = html("div", "", ...(faults.length || isPartOfMore ? withMarks(line, faults) : previewOfLine(line)));
    shown.normalize();
    return html("div", "scrolls", shown);
  });
  return unmatched.length ? [...rows, html("p", "warning", words.unbalanced)] : rows;
}
