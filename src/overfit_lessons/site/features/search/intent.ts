// Two questions bring most people here, and they are put in endless ways that share no rare word.
import { termOf } from "./words";

export const ANSWERS = {
  address: "questions.html",
  detect: "how-do-i-know-that-my-model-overfits",
  fix: "how-do-i-fix-it",
};

const family = (words: string) => new Set(words.split(/\s+/).map(termOf));

const OVERFITTING = family(
  "overfit overtrain memorise memorisation generalise wiggly highvariance toocomplex toogood unseen",
);
const TRAINING = family("train");
const HELD_OUT = family("test val validation dev");
const FIX =
  family(`fix prevent reduce stop avoid solve solution cure remedy combat fight handle deal
  mitigate minimise overcome address correct improve better lower decrease less rid remove close
  control tackle counter help try change else technique method trick regularise`);
const DETECT = family(`know tell detect check spot identify recognise diagnose sign symptom
  indicate measure see show look whether if am mean bad normal worry suspicious`);

/** The anchor of the answer, if the query asks one of the two. Give it neighbours' terms too. */
export function answerTo(terms: Set<string>): string | undefined {
  const has = (words: Set<string>) => [...terms].some((term) => words.has(term));
  const symptom = has(TRAINING) && has(HELD_OUT) && !terms.has("split") && !terms.has("set");
  if (!has(OVERFITTING) && !symptom) return;
  if (has(FIX)) return ANSWERS.fix;
  return has(DETECT) ? ANSWERS.detect : undefined;
}
