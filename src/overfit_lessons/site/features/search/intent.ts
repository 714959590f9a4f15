// Two questions bring most people here, and they are put in endless ways that share no rare word.
import { termOf } from "./words";

export const ANSWERS = {
  address: "questions.html",
  detect: "how-do-i-know-that-my-model-overfits",
  fix: "how-do-i-fix-it",
};

const family = (words: string) => new Set(words.split(/\s+/).map(termOf));

const OVERFITTING = family(
  "overfit overtrain memorise memorisation generalise wiggly highvariance",
);
const SYMPTOM = new RegExp(
  [
    String.raw`\b(100|99) ?%|\b1\.0+\b|\bperfect\b.*\b(score|accuracy|train)`,
    String.raw`\btoo (complex|good|well)|\b(fit|chas|learn)\w* (the )?noise|\bevery point`,
    String.raw`\b(on|to|with) (new|unseen|real)\b|\bout.of.sample|\bval(idation)? (loss|score|acc)`,
  ].join("|"),
  "i",
);
const TRAINING = family("train");
const HELD_OUT = family("test val validation dev");
const FIX =
  family(`fix prevent reduce stop avoid solve solution cure remedy combat fight handle deal
  mitigate minimise overcome address correct improve better lower decrease less rid remove close
  control tackle counter help try change else still technique method trick regularise prune limit`);
const DETECT = family(`know tell detect check spot identify recognise diagnose sign symptom
  indicate measure see show look whether if mean bad normal worry suspicious`);
// These are made of words that are too common to be terms.
const WHAT_TO_DO = /\bwhat\b.*\b((i|we|to)( can| should)? do|now|next)\b|\bnow what/i;
const HOW_TO = /\bhow (to|(do|can) (i|you|we))\b/i;
const ABOUT_MINE = /\b(i|im|my|mine|this|there)\b|\d|\?/i;

/** The anchor of the answer, if the query asks one of the two. */
export function answerTo(query: string, terms: Set<string>): string | undefined {
  const has = (words: Set<string>) => [...terms].some((term) => words.has(term));
  const twoScores = has(TRAINING) && has(HELD_OUT) && !terms.has("split");
  if (!has(OVERFITTING) && !twoScores && !SYMPTOM.test(query)) return;
  if (has(FIX) || WHAT_TO_DO.test(query)) return ANSWERS.fix;
  if (has(DETECT)) return ANSWERS.detect;
  if (HOW_TO.test(query)) return ANSWERS.fix;
  return ABOUT_MINE.test(query) ? ANSWERS.detect : undefined;
}
