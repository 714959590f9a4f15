// The verdict and both errors, in plain words.
import { all, one } from "../dom";
import { html, say, update } from "./elements";
import { quick } from "./engine";
import { capitalised, count, errorFormat, heldOutName, measure, number } from "./format";
import type { Lab, View } from "./lab";

const MEANINGS: Record<string, string> = {
  underfits: "Too stiff for the pattern.",
  "about right": "As good as any setting here, as far as we can tell.",
  overfits: "Too flexible for these points.",
};

export function setUpStatus(lab: Lab): void {
  const { root, config } = lab;
  const card = one(root, ".lab-verdict");

  function judge(view: View, { degree, fit }: View["panels"][number]) {
    const [i, j] = [view.degrees.indexOf(degree), config.lams.indexOf(view.state.setup.lam)];
    const { sweep } = view;
    const heldOut = fit && (fit.heldOut ?? sweep?.heldOut[i]?.[j]);
    const spread = fit?.heldOut === null ? sweep?.spread[i]?.[j] : undefined;
    const shown = (value?: number) => (value === undefined ? "…" : errorFormat(view)(value));
    return {
      verdict: (fit && !sweep?.doubt && sweep?.verdict[i]?.[j]) || "",
      training: shown(fit?.training),
      heldOut: shown(heldOut) + (spread === undefined ? "" : ` ± ${shown(spread)}`),
    };
  }

  function explain({ sweep, problems, panels, waiting }: View, verdict: string): string[] {
    if (problems.fit) return ["No fit", problems.fit];
    if (!panels[0]?.fit) {
      const failed = quick.phase === "failed";
      return failed ? ["No fit", "This one needs Python, which is not running."] : ["Fitting…", ""];
    }
    const doubt = problems.sweep ?? sweep?.doubt;
    if (doubt) return ["Cannot tell", doubt];
    if (!sweep) return [waiting ? "Judging…" : "", ""];
    const best = `degree\u00a0${sweep.best.degree}, λ\u00a0=\u00a0${number(sweep.best.lam)}`;
    // A lesson asks the reader to find the best setting.
    const advice = lab.full && verdict !== "about right" ? ` Best here: ${best}.` : "";
    return [capitalised(verdict), MEANINGS[verdict] + advice];
  }

  lab.onPaint((view) => {
    const judged = view.panels.map((panel) => judge(view, panel));
    const { verdict = "", training = "", heldOut = "" } = judged[0] ?? {};
    const points = view.points ? count(view.points.length, "point") : "";
    const numbers = one(card, ".lab-numbers");
    root.dataset.waiting = `${view.waiting}`;
    // Screen readers wait for the whole sentence.
    card.ariaBusy = `${view.waiting && quick.phase === "ready"}`;
    for (const hint of all(root, ".lab-measure")) say(hint, measure(view));

    if (config.sideBySide) {
      const captions = all(root, ".lab-caption");
      judged.forEach((each, i) => {
        const caption = captions[i] as HTMLElement;
        caption.dataset.verdict = each.verdict;
        say(one(caption, "span"), each.verdict);
        say(one(caption, "small"), `Error: training ${each.training}, held-out ${each.heldOut}`);
      });
      say(numbers, [points, ...captions.map((each) => each.textContent)].join(". "));
      return;
    }
    const [word = "", why = ""] = explain(view, verdict);
    card.dataset.verdict = verdict;
    say(one(card, ".lab-word b"), word);
    say(one(card, ".lab-why"), why);
    const figure = (kind: string, name: string, value: string) =>
      html("span", { class: kind }, html("small", {}, `${name} `), html("b", {}, `${value} `));
    const figures = [
      figure("count", "Points", view.points ? number(view.points.length, 12) : "…"),
      figure("training", "Training error", training),
      figure("held-out", `${heldOutName(view)} error`, heldOut),
    ];
    update(numbers, figures);
  });
}
