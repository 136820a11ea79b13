// How shown text is compared with expected text: by whole words, by what a sentence affirms, and as numbers.

// Scripts that are written without spaces have no words to keep whole.
const LETTER = "[0-9A-Za-zÀ-ÖØ-öø-ԯ]";
const isLetter = (character) => new RegExp(LETTER).test(character ?? "");
const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&");
// As long as the text was, so that a place in it is still a place in the page.
const plain = (text) => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/−/g, "-");
const squeezed = (text) => tidy(plain(text)).normalize();

// "Active" is not in "Inactive", "8" is not in "48", and "4" is not in "4.80", "-4" or "4%".
function wordsPattern(expected, { caseless, partial }, text) {
  const characters = [...squeezed(expected)];
  const hasMarks = /[\u00ad\u200b\u0300-\u036f]/.test(text);
  const body = characters.map((character, place) => {
    if (character === " ") return "[\\s\\u200b]+";
    const spelling = hasMarks ? `(?:${escaped(character)}|${escaped(character.normalize("NFD"))})[\\u00ad\\u200b]*` : escaped(character);
    // A sign may have a box of its own, as the "$" of a price often has.
    const next = characters[place + 1] ?? " ";
    return next !== " " && /[^\p{L}\p{N}.,]/u.test(character + next) ? `${spelling}\\n*` : spelling;
  });
  const [first, last] = [characters[0], characters.at(-1)];
  const before = [isLetter(first) && `(?<!${LETTER})`, /\d/.test(first) && "(?<!\\d[.,])", /[\d\p{Sc}]/u.test(first) && `(?<!(?<!${LETTER})-\\p{Sc}?)`];
  const after = [isLetter(last) && `(?!${LETTER})`, /\d/.test(last) && "(?![.,]\\d| ?%)"];
  return new RegExp((partial ? body : [...before, ...body, ...after]).filter(Boolean).join(""), caseless ? "giu" : "gu");
}

// Each place where the words stand, as its start and end.
function placesOf(expected, text, manner = {}) {
  if (!tidy(expected)) return [];
  return [...text.matchAll(wordsPattern(expected, manner, text))].map((found) => [found.index, found.index + found[0].length]);
}
const hasWords = (expected, text, manner) => placesOf(expected, plain(text), manner).length > 0;

const DENYING = /(?:^|[^\p{L}])(?:no|non|no longer|partly|partially|almost|(?:nothing|none) +(?:is|are|was|were|has been)|(?:not|never|cannot|\p{L}+n't|failed to|unable to)(?: +(?:yet|be|been|get|\p{L}{3,}ly|an?))*)[ -]+$/iu;
// "Not paid", "could not be paid" and "partly paid" do not show that something is paid.
const isDenied = (text, start) => DENYING.test(text.slice(Math.max(0, start - 50), start));

// Before what a sentence tells, these say that it has not happened. After it, only a failure does.
const NEGATION = /\b(?:no|not|never|cannot|none|nothing|nobody|neither|unable|without)\b|n't\b/gi;
const HEDGE = /\b(?:will|would|may|might|should|must|can|could|if|once|until|being|about to|to be|almost|please|partly|partially)\b/gi;
const FAILURE = /\b(?:fail(?:ed|s|ure)?|unsuccessful|error|declined|denied|refused|rejected|cancell?ed|aborted|pending)\b|\?/gi;
const CLAUSE = /.+?(?:[.!?;]+(?=\s|$)|(?=\bbut\b)|$)/gm;

// Whether one clause has these words in this order, and neither denies nor only promises them. "…" is any words.
function says(expected, text, isError) {
  const parts = expected.split("…").filter(tidy);
  const count = (pattern, within) => within.replace(/\b(?:no|without|0) (?:errors?|failures?)\b/gi, "").match(pattern)?.length ?? 0;
  return (plain(text).match(CLAUSE) ?? []).some((clause) => {
    let end = 0;
    for (const part of parts) end = placesOf(part, clause, { caseless: true }).find(([start]) => start >= end)?.[1] ?? Infinity;
    if (!parts.length || end === Infinity) return false;
    const told = clause.slice(0, end);
    const [isNegative, isFailure] = [count(NEGATION, expected) > 0, count(FAILURE, expected) > 0];
    if (isNegative) return count(NEGATION, told) === count(NEGATION, expected) && !clause.includes("?");
    if (isFailure) return !count(NEGATION, told) && count(HEDGE, told) <= count(HEDGE, expected) && !clause.includes("?");
    return !count(NEGATION, told) && (isError || count(HEDGE, told) <= count(HEDGE, expected)) && (isError || !count(FAILURE, clause)) && !/^\W*\w* ?(?:not|never)\b|^\w*n't/i.test(clause.slice(end));
  });
}

const NUMBER = /(?:(?<![\w.])(?:[-–](?: ?\p{Sc})?|\(\p{Sc}))?(?:(?<![\w.])\.)?\d+(?:[.,]\d+|[ '\u00a0\u202f]\d{3}\b)*/gu;

function valueOfNumber(spelled) {
  const digits = spelled.replace(/[^\d.,]/g, "");
  const last = Math.max(digits.lastIndexOf("."), digits.lastIndexOf(","));
  // The last mark is a decimal point unless it repeats, or is a lone comma before three digits.
  const isGrouping = last < 0 || digits.indexOf(digits[last]) < last || /^[1-9]\d*,\d{3}$/.test(digits);
  const [whole, fraction] = isGrouping ? [digits, "0"] : [digits.slice(0, last), digits.slice(last + 1)];
  return Number(`${/^[-–(]/.test(spelled) ? "-" : ""}${whole.replace(/[.,]/g, "")}.${fraction}`);
}

// "$48 million", "$2m" and "48.00-" are not the number that their digits spell.
const SCALED = /\d ?(?:thousand|million|billion|bn|mn)\b|\p{Sc} ?[\d.,]+ ?[kmb]\b|\d[.,]\d\d-(?![\w\p{Sc}])/iu;
const isScaled = (text, start, end) => SCALED.exec(text.slice(start, end + 10))?.index < end - start;

// The one number in a text, with its signs ("$", "%") and the words after it. "< 10", "10+" and "2k" are no exact number.
function amountIn(given) {
  const text = squeezed(given);
  const found = [...text.matchAll(NUMBER)];
  if (found.length !== 1 || /[<>~≈≤≥]|\d ?\+|\d[kKMB]\b/.test(text) || SCALED.test(text)) return null;
  const unit = text.slice(found[0].index + found[0][0].length).match(/^ ?(\p{L}+)/u)?.[1] ?? "";
  const signs = (text.replace(/\bUS\$/, "$$").match(/(?:\b[A-Z]{1,2})?\$|[\p{Sc}%]/gu) ?? []).join("");
  return { value: valueOfNumber(found[0][0]), signs, unit: unit.toLowerCase().replace(/(?<=..)s$/, ""), words: text.match(/\p{L}+/gu)?.length ?? 0 };
}

// 10% is neither more nor less than $5, nor is 900 g more than 5 kg.
function areComparable(asked, told) {
  if (!asked || !told) return false;
  const [one, other] = [asked.signs + asked.unit, told.signs + told.unit];
  return !one || !other || one === other || (asked.signs === told.signs && !asked.unit);
}

// "007" and "1.2.3" are names.
const isAmount = (text) => /^\(?-?\p{Sc}? ?-?(0|[1-9]\d{0,2}([ ,.]\d{3})*|[1-9]\d*)([.,]\d+)? ?[\p{Sc}%]?\)?$/u.test(squeezed(text));

// A bare 48 is "$48.00" and "48 kg", but not "48%" or "48 of 50". "$48" is not "48".
function isSameAmount(expected, shown) {
  const [asked, told] = [amountIn(expected), amountIn(shown)];
  // "USD 48" is a figure too, and "under $48" and "$48 million" are others.
  const isFigure = told && (!told.words || (told.words === 1 && (told.unit ? told.unit !== "off" : /^[A-Z]{1,3}\b/.test(tidy(shown)))));
  if (!isAmount(expected) || !asked || !told || !isFigure || asked.value !== told.value) return false;
  return asked.signs ? asked.signs === told.signs : !told.signs.includes("%");
}

// In "4 out of 5" and "4/5", the 5 is the scale and not the value.
const isScale = (text, start) => /\d\s*(?:\/|(?:\p{L}+\s+)?(?:out\s+)?of)\s*\p{Sc}?$/iu.test(text.slice(Math.max(0, start - 30), start));

// The sign of an amount may stand apart from it: "- $5", "($5.00)".
const isNegated = (text, start) => /(?:^|[:\n]\s*)[-–] \p{Sc}?$/u.test(text.slice(0, start)) || /\(\p{Sc}\d[\d,]*\.\d\d\)/u.test(text.slice(Math.max(0, start - 2), start + 20));

const COMPARISONS = { "=": [0], "!=": [-1, 1], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };
const compares = (value, comparison, limit) => COMPARISONS[comparison].includes(Math.sign(value - limit));

// Whether one text bears out the test. A denial is refuted by more than would prove the claim.
function agrees(shown, { read, test, expected, caseless, negated }) {
  if (test in COMPARISONS) {
    const [asked, told] = [amountIn(expected), amountIn(shown)];
    const isOtherUnit = test === "=" && told?.signs.includes("%") && !asked?.signs;
    return areComparable(asked, told) && !isOtherUnit && compares(told.value, test, asked.value);
  }
  const text = plain(shown).trim();
  const folded = (one) => (caseless ? squeezed(one).toLowerCase() : squeezed(one));
  if (folded(text) === folded(expected) || folded(text.replace(/\n/g, "")) === folded(expected)) return true;
  const places = placesOf(expected, text, { caseless });
  if (test === "contains") return places.length > 0;
  if (test === "starts") return places.some(([start]) => start === 0);
  if (test === "ends") return places.some(([, end]) => end === text.length);
  // In quotes, version "1.1" is not 1.10.
  const isAnotherName = !caseless && [expected, text].every((one) => /^\d+\.\d+$/.test(one));
  if ((isSameAmount(expected, text) && !isAnotherName) || (negated && isAmount(expected) && isSameAmount(String(amountIn(expected)?.value), text.replace("%", "")))) return true;
  // Someone whose groups are "admin, user" is an admin.
  // And Dave Lopper is Dave, unless that is quoted or a field's value.
  const isFullName = caseless && read === "text" && /^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+$/u.test(text) && !isDenied(text, text.indexOf(" ") + 1);
  if (test === "is") return !!negated && text.split(isFullName ? " " : ", ").some((part) => folded(part) === folded(expected));
  return places.some(([start, end]) => !isDenied(text, start) && !(isAmount(expected) && (isScale(text, start) || isNegated(text, start) || isScaled(text, start, end))));
}

// Most dates, and amounts in different units, have an order that their text does not show.
const UNORDERED = /^(\d\d?[/.]\d\d?[/.]\d|\d+,? [A-Za-z]+|[A-Za-z]{3,9}\.? \d\d?, \d)/;

// Fewer than two values prove no order.
function isSorted(given, descending) {
  // A cell with no value may be sorted to either end.
  const texts = (descending ? [...given].reverse() : given).map(squeezed).filter((text) => !/^(\W*|n\/a|none)$/i.test(text) || /[\p{L}\p{N}]/u.test(text.replace(/n\/a|none/i, "")));
  const amounts = texts.map((text) => (/\..*\./.test(text) ? null : amountIn(text)));
  const units = new Set(texts.map((text) => text.toLowerCase().replace(/[^a-z\p{Sc}%]|s\b/gu, "")));
  const isNumeric = units.size === 1 && amounts.every(Boolean);
  if (!isNumeric && 2 * texts.filter((text) => UNORDERED.test(text) || isAmount(text) || /^\d[\d.,]* ?\p{L}+$/u.test(text)).length > texts.length) return false;
  const rises = (compare) => texts.length > 1 && texts.slice(1).every((_, place) => compare(place, place + 1));
  if (isNumeric) return rises((one, next) => amounts[one].value <= amounts[next].value);
  const collators = [false, true].map((numeric) => new Intl.Collator("en", { sensitivity: "base", numeric }));
  return rises((one, next) => texts[one].toLowerCase() <= texts[next].toLowerCase()) || collators.some((collator) => rises((one, next) => collator.compare(texts[one], texts[next]) <= 0));
}
