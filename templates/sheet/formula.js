// Tokens to MathML, for formulas that can be read in only one way. Anything else throws Uncertain.
// The marker reads far more (grader/reading). tests/render/test_preview.py checks that the two agree.
class Uncertain extends Error {}
const SET_OFF = ["function", "head", "prefix"]; // the factors that have a thin space beside them
const IN_A_LIST = [",", ";", "|", "relation"]; // what may part the members of a pair of brackets

function node(tag, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

const row = (parts) => (parts.length === 1 ? parts[0] : node("mrow", ...parts));

function having(attribute, value, element) {
  element.setAttribute(attribute, value);
  return element;
}

const thinSpace = () => having("width", "0.17em", node("mspace"));

// Each method reads one rule of the grammar. A factor is { kind, shown }, and `inside` for one in round brackets.
class Formula {
  constructor(tokens) {
    this.tokens = tokens;
    this.place = 0;
  }

  get next() {
    return this.tokens[this.place] ?? { kind: "end", gap: "" };
  }

  sees(...kinds) {
    return kinds.includes(this.next.kind);
  }

  take(...kinds) {
    return this.sees(...kinds) ? this.tokens[this.place++] : null;
  }

  need(...kinds) {
    return this.take(...kinds) ?? this.giveUp();
  }

  giveUp() {
    throw new Uncertain();
  }

  whole() {
    const shown = this.list("|");
    return this.sees("end") ? shown : this.giveUp();
  }

  // Sums, parted by these kinds of token. Two bars may be an absolute value.
  list(...separators) {
    const parts = [this.sum()];
    for (let mark; (mark = this.take(...separators)); ) parts.push(node("mo", mark.text), this.sum());
    return parts.filter((part) => part.textContent === "|").length > 1 ? this.giveUp() : row(parts);
  }

  // As in [-2.4 -0.4], which is a list and no difference.
  get seesSignedNumber() {
    const after = this.tokens[this.place + 1];
    return this.next.gap && after?.kind === "number" && !after.gap;
  }

  sum() {
    const parts = [];
    do {
      if (parts.length && this.seesSignedNumber) this.giveUp();
      if (this.sees("sign")) parts.push(node("mo", this.need("sign").text));
      // The comma of 1,5 may be a decimal point, so it takes part in no arithmetic. Nor does a percentage.
      if (parts.length < 2 && this.sees("numerals")) return row([...parts, node("mn", this.need("numerals").text)]);
      parts.push(this.product());
    } while (this.sees("sign"));
    return row(parts);
  }

  product() {
    const parts = [];
    let isReached = false; // by a ∑, which may or may not take in a later division
    do {
      if (parts.length) parts.push(node("mo", this.need("times").text));
      const factors = this.sideBySide();
      isReached ||= factors.some(({ kind }) => kind === "prefix");
      if (isReached && this.sees("/")) this.giveUp();
      parts.push(this.quotient(factors));
    } while (this.sees("times"));
    return row(parts);
  }

  // One factor goes under each line: a/2b may be a/(2b) or (a/2)b, and the b is then left over.
  quotient(factors) {
    const spaced = factors.flatMap(({ kind, shown }, place) => {
      const isSetOff = place && (SET_OFF.includes(kind) || SET_OFF.includes(factors[place - 1].kind));
      return isSetOff ? [thinSpace(), shown] : [shown];
    });
    let shown = row(spaced);
    let top = (factors.length === 1 && factors[0].inside) || null;
    while (this.take("/")) {
      const below = this.power();
      if (below.kind === "prefix" || below.kind === "head") this.giveUp();
      shown = node("mfrac", top ?? shown, below.inside ?? below.shown);
      top = null;
    }
    return shown;
  }

  get seesFactor() {
    return this.sees("number", "scientific", "name", "accent", "open", "frac", "root", "function", "head", "big");
  }

  sideBySide() {
    const factors = [this.power()];
    while (this.seesFactor) {
      if (!this.isNextAFactorAfter(factors.at(-1))) this.giveUp();
      factors.push(this.power());
    }
    return factors.at(-1).kind === "prefix" ? this.giveUp() : factors;
  }

  // As in 0.25 (3/12), where the brackets hold the same value in another form.
  get seesValueAgain() {
    const rest = this.tokens.slice(this.place - 1);
    const run = rest.slice(0, rest.findIndex(({ kind }, place) => place && kind === "close"));
    const isOneValue = run.slice(2).every(({ kind }) => ["number", "scientific", "/", "sign"].includes(kind));
    return this.sees("open") && run[0]?.kind !== "name" && isOneValue && run.some(({ text }) => text.includes("."));
  }

  // x2 is a name, 2 3/4 a mixed number, 5 m/s a speed, the x of 2 x (3) a sign, and a wide gap may part two formulas.
  isNextAFactorAfter({ kind }) {
    if (kind === "scientific" || this.sees("scientific") || /\s\s/.test(this.next.gap)) return false;
    if (this.sees("number")) return kind === "prefix";
    if (this.seesValueAgain) return false;
    const after = this.tokens[this.place + 1];
    if (kind !== "name" && this.next.text === "x" && after?.kind === "open" && after.gap) return false;
    const mayBeAUnit = this.next.gap && this.sees("name") && after?.kind === "/";
    return kind !== "number" || !(this.sees("frac") || mayBeAUnit);
  }

  power() {
    const base = this.atom();
    if (["name", "brackets"].includes(base.kind) && !this.next.gap && this.take("!")) {
      if (this.sees("end") || this.tokens[this.place - 2].typed.length > 1) this.giveUp(); // it may be an exclamation
      return { kind: base.kind, shown: row([base.shown, node("mo", "!")]) };
    }
    if (!this.sees("^", "raised")) return base;
    if (["prefix", "function", "fraction", "scientific"].includes(base.kind)) this.giveUp();
    const exponent = this.take("^") ? this.exponent() : node("mn", this.need("raised").text);
    return { kind: base.kind === "number" ? "power" : base.kind, shown: node("msup", base.shown, exponent) };
  }

  // Without brackets it is one number or name, and nothing may touch it that could be more of it, as in e^2x.
  exponent() {
    if (this.sees("{") || this.next.text === "(") return this.argument();
    const sign = this.take("sign");
    const isNumber = this.sees("number");
    const shown = isNumber ? node("mn", this.need("number").text) : this.name();
    const mayGoOn = this.seesFactor && !this.next.gap && !(isNumber && !sign && this.sees("open"));
    if (mayGoOn || (sign && this.seesFactor)) this.giveUp();
    return sign ? row([node("mo", sign.text), shown]) : shown;
  }

  // In braces or round brackets, which are not shown.
  argument() {
    const closer = this.take("{") ? "}" : this.need("open").text === "(" ? "close" : this.giveUp();
    const shown = this.sum();
    return ")}".includes(this.need(closer).text) && !/[,%]/.test(shown.textContent) ? shown : this.giveUp();
  }

  atom() {
    if (this.sees("name", "accent")) return { kind: "name", shown: this.name() };
    if (this.sees("open")) return this.brackets();
    const { kind, text } = this.need("number", "scientific", "frac", "root", "function", "head", "big");
    if (kind === "number") return { kind, shown: node("mn", text) };
    if (kind === "scientific") return this.scientific(text);
    if (kind === "frac") return { kind: "fraction", shown: node("mfrac", this.braced(), this.braced()) };
    if (kind === "root") return { kind, shown: node("msqrt", this.argument()) };
    if (kind === "big") return this.bigSign(text);
    if (!this.sees("open")) return this.withoutBrackets(text);
    return { kind, shown: row([node("mi", text), this.brackets().shown]) };
  }

  // As in `log p`, where nothing follows that the function may also take.
  withoutBrackets(text) {
    const of = this.sees("name", "number") ? this.power() : this.giveUp();
    if (!this.sees("sign", "close", "}", "end")) this.giveUp();
    return { kind: "function", shown: row([node("mi", text), thinSpace(), of.shown]) };
  }

  braced() {
    return this.sees("{") ? this.argument() : this.giveUp();
  }

  scientific(text) {
    const [digits, exponent] = text.split(/e\+?/i);
    const tens = node("msup", node("mn", "10"), node("mn", exponent.replace("-", "−")));
    return { kind: "scientific", shown: row([node("mn", digits), node("mo", "×"), tens]) };
  }

  brackets() {
    const opening = this.need("open").text;
    const start = this.place;
    const inside = this.list(...IN_A_LIST);
    const isPlain = !this.tokens.slice(start, this.place).some(({ kind }) => [...IN_A_LIST, "numerals"].includes(kind));
    const isTall = inside.matches("mfrac") || Boolean(inside.querySelector("mfrac"));
    const bracket = (text) => having("stretchy", isTall, node("mo", text));
    const shown = node("mrow", bracket(opening), inside.cloneNode(true), bracket(this.need("close").text));
    return { kind: "brackets", shown, inside: isPlain && opening === "(" ? inside : null };
  }

  bigSign(text) {
    let shown = node("mo", text);
    if (this.take("_")) {
      const under = this.subscript("relation");
      shown = this.take("^") ? node("msubsup", shown, under, this.exponent()) : node("msub", shown, under);
    }
    return { kind: "prefix", shown };
  }

  name() {
    const accent = this.take("accent");
    const isBraced = accent && this.take("{");
    let shown = node("mi", this.need("name").text);
    if (isBraced) this.need("}");
    const mark = accent && having("stretchy", false, node("mo", accent.text));
    if (mark) shown = having("accent", true, node("mover", shown, mark));
    if (this.take("_")) shown = node("msub", shown, this.subscript());
    return !this.next.gap && this.take("'") ? row([shown, node("mo", "′")]) : shown;
  }

  subscript(...separators) {
    if (this.take("{")) {
      const shown = this.list(...separators);
      this.need("}");
      return shown;
    }
    const { kind, text, typed, gap } = this.need("number", "name");
    const mayGoOn = !this.next.gap && this.sees("name", "number", "function", "root", "head");
    return gap || mayGoOn || /\.|^[a-z]{2}/.test(typed) ? this.giveUp() : node(kind === "name" ? "mi" : "mn", text);
  }
}

// A <math> element, or null.
function typeset(tokens) {
  try {
    return having("displaystyle", true, node("math", new Formula(tokens).whole()));
  } catch (error) {
    if (error instanceof Uncertain) return null;
    throw error;
  }
}
