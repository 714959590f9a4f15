// Mark a number as a person types it. The build decides which numbers count, and how closely.

const SCALES: [RegExp, number][] = [
  [/^(%|per ?cent\b)/, 0.01],
  [/^(k|thousands?)\b/, 1e3],
  [/^millions?\b/, 1e6],
];
const DIGITS = String.raw`(?:\d+(?: \d{3})*(?:[.,]\d+)*|[.,]\d+)(?:e[-+]?\d+)?`;
/** A name or some working, then words, a number or a fraction, and its unit. */
const ENTRY = new RegExp(
  String.raw`^(?:(?:(?:.*[^<>!])?[=≈]|[\p{L} ]*[:~]) ?)?(?<before>(?:\p{L}+[ -])*)(?<sign>[-+]?) ?[$£€]?` +
    `(?<digits>${DIGITS})(?: ?/ ?(?<divisor>${DIGITS}))?` +
    String.raw` ?(?<after>(?:m\^?2|[%$£€\p{L}][\p{L} ²]*)?)[.?]?$`,
  "u",
);
/** Words that make it some other number, and so cannot be passed over like a unit. */
const ARITHMETIC =
  /^(not|or|than|over|under|above|below|minus|negative|plus|times|twice|half|halves|thirds?|quarters?|tenths?|hundreds?|hundredths?|billions?|squared|cubed|root|sqrt|log|ln|exp|pi|π)$/;

const ABOVE = /^\s*(above|over|(more|greater|higher) than|at least|>=?|≥)\s*/i;
/** Other ways to write a number, and the plain way. */
const REWRITINGS: [RegExp, (...found: string[]) => string][] = [
  [/\s+/g, () => " "],
  [/(?<=\d)[⁻⁰¹²³⁴-⁹]+/g, (power = "") => `^${power.normalize("NFKD")}`],
  [/[−–]/g, () => "-"],
  [
    /(\d*) ?([¼-¾⅐-⅞])/,
    (_, whole, part = "") => {
      const [top, bottom] = part.normalize("NFKD").split("⁄");
      return ` ${Number(whole) * Number(bottom) + Number(top)}/${bottom}`;
    },
  ],
  [/(?<=\d) ?[×x*·] ?10 ?(?:\^|\*\*) ?(?=-?\d)/, () => "e"],
  [/(?<![\d.,])10 ?(?:\^|\*\*) ?(?=-?\d)/, () => "1e"],
];

/** What the digits can mean. In "1,250" or "1.250", the way that the course writes comes first. */
function readings(digits: string): number[] {
  const plain = digits.replaceAll(" ", "");
  const english = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(plain) ? plain.replaceAll(",", "") : plain;
  const ungrouped = /^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(plain)
    ? plain.replaceAll(".", "")
    : plain;
  return [english, ungrouped.replace(",", ".")].map(Number).filter(Number.isFinite);
}

/** The numbers that the text can mean, likeliest first, and the scale that it names, if any. */
function read(text: string): { numbers: number[]; scale?: number } {
  const tidy = REWRITINGS.reduce(
    (so, [from, to]) => so.replace(from, to),
    text.toLowerCase(),
  ).trim();
  const { before = "", sign, digits, divisor = "1", after = "" } = ENTRY.exec(tidy)?.groups ?? {};
  const words = [...before.split(/[ -]/), after.split(" ")[0] ?? ""];
  if (!digits || words.some((word) => ARITHMETIC.test(word))) return { numbers: [] };
  const factor = (sign === "-" ? -1 : 1) / (readings(divisor)[0] ?? Number.NaN);
  const numbers = readings(digits).map((number) => number * factor);
  const scale = SCALES.find(([name]) => name.test(after))?.[1];
  return { numbers: numbers.filter(Number.isFinite), scale };
}

function covers({ dataset }: HTMLElement, number: number): boolean {
  const answer = Number(dataset.answer);
  return Math.abs(number - answer) <= Number(dataset.within) + 1e-12 * Math.abs(answer);
}

/**
 * Which of the field's answer and the likely wrong numbers was typed, if any.
 * An entry that would be one of them if it were read another way gets a question instead.
 */
export function markNumber(
  field: HTMLInputElement,
  wrongs: HTMLElement[],
): { ask: string } | { match: HTMLElement | undefined } {
  const { answer, unit, scale: asked } = field.dataset;
  // To "Above what probability?", "above 2%" is a plain answer.
  const echo = /\babove what\b/i.test(field.form?.textContent ?? "") ? ABOVE : "";
  const { numbers, scale } = read(field.value.replace(echo, ""));
  const inUnit = numbers.map((number) => (scale ? (number * scale) / Number(asked) : number));
  const [meant] = inUnit;
  if (meant === undefined) return { ask: "Type a number, such as 12.5 or 3/4." };

  const find = (number: number) => [field, ...wrongs].find((each) => covers(each, number));
  const isShare = !unit && !scale && Number(answer) > 0 && Number(answer) < 1;
  const others = [
    ...inUnit, // with the other decimal mark
    ...numbers, // "0.7%" for 0.7
    ...numbers.map((number) => number / Number(asked)), // "0.02" for 2%
    ...(isShare && meant > 1 ? [meant / 100] : []), // "70" for 0.7
  ];
  // Someone who wrote out a scale is doubted only where that would make them right.
  const counts = (number: number) => (scale ? covers(field, number) : find(number));
  const other = find(meant) ? undefined : others.find(counts);
  if (other === undefined) return { match: find(meant) };
  const show = (number: number) => `${Number(number.toPrecision(12))}${unit}`;
  return { ask: `That reads as ${show(meant)}. Did you mean ${show(other)}?` };
}
