// Cuts one line into tokens. Whatever is not listed here becomes a word or "other", and is never typeset.

// Each entry of these tables is the character to show, and then a way to type it.
const pairsOf = (text) => new Map(text.trim().split(/\s+/).map((pair) => [pair.slice(1), pair[0]]));
const GREEK = pairsOf(`αalpha βbeta γgamma δdelta εepsilon ηeta θtheta κkappa λlambda μmu νnu πpi ρrho
  σsigma τtau φphi ψpsi ωomega`);
const RELATIONS = pairsOf(String.raw`== ≈≈ ∝∝ ∼~ ∼∼ << >> ≤≤ ≥≥ ≤<= ≥>= ∝propto
  ∝\propto ≈\approx ∼\sim ≤\le ≤\leq ≥\ge ≥\geq`);
const SIGNS = pairsOf("++ −- −−");
const TIMES = pairsOf(String.raw`⋅* ⋅· ⋅⋅ ×× ⋅\cdot ×\times`);
const BIG_SIGNS = pairsOf(String.raw`∑\sum ∏\prod ∫\int`);
const ACCENTS = pairsOf(String.raw`¯\bar ˆ\hat`);
const RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const spelt = (table) => (text) => table.get(text);
const greek = (text) => GREEK.get(text.replace("\\", ""));
const oneOf = (table) => {
  const spellings = [...table.keys()].sort((a, b) => b.length - a.length);
  const patterns = spellings.map((text) => text.replace(/[\\+*]/g, "\\$&").replace(/[a-z]$/, "$&(?![A-Za-z])"));
  return new RegExp(patterns.join("|"));
};

// Each rule has a kind, a pattern, and what is shown if that is not what was typed. The first that fits is taken.
const TOKEN_RULES = [
  ["space", /\s+|\\[,;:! ]|\$+|\\[()[\]]|&(?= ?[=\\])|\\\\\s*$/],
  // A pasted prompt, a recurring decimal, and signs whose parts would be misread.
  ["other", /^>|\d*\.\d+\(\d+\)|=>|<=>|->|:=|!=|==|~=|=~|\+\/?-|\.\.+|[<>]{2}/],
  ["numerals", /\d*\.?\d+(?:,\d*\.?\d+)+%?|\d*\.?\d+ ?\\?%/, (text) => text.replace("\\", "")],
  ["scientific", /\d+(?:\.\d+)?[eE][-+−]?\d+/],
  ["number", /\d+\.\d+|\d+|(?<![\p{L}.)}\d])\.\d+/u],
  ["raised", /[⁰¹²³⁴-⁹]+/, (text) => [...text].map((digit) => RAISED_DIGITS.indexOf(digit)).join("")],
  ["^", /\^|\*\*/],
  ["relation", oneOf(RELATIONS), spelt(RELATIONS)],
  ["sign", oneOf(SIGNS), spelt(SIGNS)],
  ["times", oneOf(TIMES), spelt(TIMES)],
  ["big", oneOf(BIG_SIGNS), spelt(BIG_SIGNS)],
  ["accent", oneOf(ACCENTS), spelt(ACCENTS)],
  ["open", /(?:\\left)?(?:[([]|\\\{)/, (text) => text.at(-1)],
  ["close", /(?:\\right)?(?:[)\]]|\\\})/, (text) => text.at(-1)],
  ["|", /\||\\mid(?![a-z])/, () => "|"],
  ["frac", /\\[dt]?frac(?![a-z])/],
  ["root", /\\?sqrt(?![A-Za-z])|√/],
  ["function", /\\?(?:exp|log|ln)(?![A-Za-z])/, (text) => text.replace("\\", "")],
  // beta(9, 5) is a distribution, and no letter.
  ["head", /(?:[A-Z][A-Za-z]{2,}|beta|gamma|\\Gamma|Γ)(?=\(|\\left\()/, (text) => text.replace("\\Gamma", "Γ")],
  ["head", /\\(?:mathrm|mathcal|text|operatorname)\{[A-Z][A-Za-z]*\}(?= ?\(| ?\\left\()/, (text) => text.split(/[{}]/)[1]],
  ["word", /(?:beta|gamma)(?= +\(| +(?!exp|log|mu|propto)[A-Za-z가-힣]{2})/],
  ["word", /(?<=^|[A-Za-z]{2} |[.:] )[aAI](?= (?!exp|log|ln|sqrt|mu|propto)[A-Za-z]{2})/], // as in "is a Beta"
  ["name", new RegExp(`\\\\?(?:${[...GREEK.keys()].join("|")})(?![A-Za-z])`), greek],
  ["name", /[A-Za-z](?![A-Za-z])|[α-ω∞]|const(?![A-Za-z])|\\infty/, (text) => text.replace("\\infty", "∞")],
  ["word", /[A-Za-z]+(?:'[a-z]+)?|[가-힣]+/],
  ["", /[{}/_'!,;:.]/], // its own kind
  ["other", /\\[A-Za-z]+|[^]/u],
].map(([kind, pattern, shown]) => ({ kind, pattern: new RegExp(pattern.source, `${pattern.flags}y`), shown }));

// Each token has its kind, what it shows, its place in the line, and the space that stands before it.
function tokensOf(line) {
  const tokens = [];
  let gap = "";
  for (let start = 0; start < line.length; ) {
    const rule = TOKEN_RULES.find(({ pattern }) => {
      pattern.lastIndex = start;
      return pattern.test(line);
    });
    const end = rule.pattern.lastIndex;
    const typed = line.slice(start, end);
    const text = rule.shown?.(typed) ?? typed;
    if (rule.kind !== "space") tokens.push({ kind: rule.kind || typed, text, typed, start, end, gap });
    gap = rule.kind === "space" ? gap + typed : "";
    start = end;
  }
  return tokens;
}
