// The choice of model, and a slider or a switch for each of its knobs.
import { all } from "../../web/dom";
import { choices, slider } from "./inputs";
import { knobsOf, settingsOf, textOf } from "./knobs";
import type { Lab } from "./lab";
import type { Setup } from "./state";

export function setUpModelControls(lab: Lab): void {
  const { root, config } = lab;
  choices(lab, "model", {
    checked: (value) => value === lab.state.setup.model,
    set: ({ value }) => lab.change({ model: value }),
  });

  for (const [model, knobs] of Object.entries(config.offers[0]?.knobs ?? {})) {
    for (const knob of knobs) {
      const { name } = knob;
      const get = (setup: Setup) =>
        setup.model === model ? settingsOf(config, setup)[name] : undefined;
      const stops = () => {
        const { view, state } = lab;
        const known = view?.state.setup.model === model ? view.knobs : knobsOf(config, state.setup);
        return known.find((each) => each.name === name)?.stops ?? [];
      };
      slider(lab, `${model}-${name}`, {
        stops,
        get,
        text: (value) => textOf(knob, value),
        set: (value, gesture) => lab.set({ [name]: value }, gesture),
        shown: (view) => (view.state.setup.model === model ? view.settings[name] : undefined),
      });
      choices(lab, `${model}-${name}`, {
        checked: (value) => value === get(lab.state.setup),
        set: ({ value }) => lab.set({ [name]: value }),
      });
      const options = root.querySelector<HTMLElement>(`[data-switch=${model}-${name}]`);
      if (options) lab.onPaint(() => options.classList.toggle("no-choice", stops().length < 2));
    }
  }

  const parts = all(root, "[data-model]");
  lab.onPaint(() => {
    const { model } = lab.state.setup;
    for (const part of parts) part.toggleAttribute("hidden", part.dataset.model !== model);
  });
}
