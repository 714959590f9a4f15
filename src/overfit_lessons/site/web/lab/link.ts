// The state as the part of an address after "#". docs/lab_reference.rst gives the format.
// Links outlive releases: a key keeps its meaning for as long as VERSION does.
import {
  type Config,
  type Drawn,
  degreesOf,
  isDrawn,
  modeOf,
  type Own,
  type Point,
  type Setup,
  type State,
  subject,
  turnTo,
} from "./state";

const VERSION = "1";
const OTHER = "other-";
const LAYERS = ["truth", "held-out", "redraws"];
const RECIPE = {
  size: "size",
  noise: "noise",
  seed: "seed",
  "held-out-size": "heldOutSize",
  "held-out-seed": "heldOutSeed",
} as const;
const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export function writeLink({ setup, other, show, experiment }: State): string {
  const link = new URLSearchParams({ v: VERSION, show: show.join("_") });
  if (experiment) link.append("try", experiment);
  const write = (prefix: string, { data, degree, lam, penalty }: Setup) => {
    const put = (key: string, value: unknown) => link.append(prefix + key, `${value}`);
    put("data", isDrawn(data) ? data.preset : "own");
    if (isDrawn(data)) for (const [key, field] of Object.entries(RECIPE)) put(key, data[field]);
    else {
      for (const name of data.names) put("name", name);
      for (const label of data.labels ?? []) put("label", label);
    }
    for (const [key, value] of Object.entries({ degree, lam, penalty })) put(key, value);
    if (data.points) {
      put("points", data.points.flat().join("_"));
      put("count", data.points.length); // last, so that a link cut short is noticed
    }
  };
  write("", setup);
  if (other) write(OTHER, other);
  return `#${link}`;
}

/** The state that a link describes. Throws an Error that says what is wrong with a bad one. */
export function readLink(config: Config, hash: string, present: State): State {
  const link = new URLSearchParams(hash.slice(1));
  const version = link.get("v");
  if (version !== VERSION) {
    throw new Error(Number(version) > 1 ? "It needs a newer lab." : "It has no format version.");
  }
  const show = link.get("show")?.split("_") ?? config.show;
  const state = turnTo(config, present, readSetup(config, link, ""));
  const other = link.has(`${OTHER}data`) ? readSetup(config, link, OTHER) : state.other;
  if (other && modeOf(config, other) === modeOf(config, state.setup)) {
    throw new Error("It gives one mode twice.");
  }
  const experiment = link.get("try") ?? "";
  return { ...state, other, show: LAYERS.filter((each) => show.includes(each)), experiment };
}

function readSetup(config: Config, link: URLSearchParams, prefix: string): Setup {
  const { limits } = config;
  const get = (key: string) => link.get(prefix + key);
  const refuse = (key: string, reason: string): never => {
    throw new Error(`Its “${prefix}${key}” ${reason}.`);
  };
  const numeric = (key: string, usual: number, allowed: (value: number) => boolean) => {
    const text = get(key);
    if (text === null) return usual;
    return NUMBER.test(text) && allowed(+text) ? +text : refuse(key, "is not one the lab offers");
  };
  const whole = (low: number, high: number) => (value: number) =>
    Number.isInteger(value) && low <= value && value <= high;

  let data: Drawn | Own;
  const name = get("data") ?? "";
  const start = Object.hasOwn(config.presets, name) ? config.presets[name]?.start : undefined;
  if (start) {
    const allowed = {
      size: whole(1, limits.points),
      noise: (value: number) => value >= 0 && value <= limits.noise,
      seed: whole(0, limits.seed),
      heldOutSize: whole(2, limits.points),
      heldOutSeed: whole(0, limits.seed),
    };
    const recipe = { ...start.data };
    for (const [key, field] of Object.entries(RECIPE)) {
      recipe[field] = numeric(key, recipe[field], allowed[field]);
    }
    if (recipe.seed === recipe.heldOutSeed && get("held-out-seed") === null) recipe.heldOutSeed++;
    if (recipe.seed === recipe.heldOutSeed) refuse("held-out-seed", "is the training points' seed");
    data = recipe;
  } else if (name === "own") {
    const [names = [], labels = []] = ["name", "label"].map((key) => link.getAll(prefix + key));
    if (!whole(2, 3)(names.length)) refuse("name", "must come two or three times");
    if (labels.length && labels.length !== 2) refuse("label", "must come twice");
    if (get("points") === null) refuse("points", "are missing");
    data = { names, labels: labels.length ? labels : null, points: [] };
  } else return refuse("data", "names no data that the lab has");

  const { names, labels } = subject(config, data);
  const listed = get("points");
  if (listed !== null) {
    const values = listed ? listed.split("_") : [];
    const length = Number(get("count") ?? Number.NaN);
    if (length > limits.points) refuse("points", `are more than ${limits.points}`);
    if (length * names.length !== values.length || length % 1) refuse("points", "are cut short");
    if (!values.every((each) => NUMBER.test(each) && Math.abs(+each) <= limits.value)) {
      refuse("points", "are not all numbers that the lab can use");
    }
    const row = (i: number) => values.slice(i * names.length, (i + 1) * names.length).map(Number);
    data.points = Array.from({ length }, (_, i) => row(i) as Point);
    if (labels && !data.points.every((point) => whole(0, 1)(point.at(-1) ?? 0))) {
      refuse("points", "have a class other than 0 and 1");
    }
  }

  const penalty = get("penalty") ?? "l2";
  const degrees = degreesOf(config, data);
  return {
    data,
    degree: numeric("degree", start?.degree ?? 1, (value) => degrees.includes(value)),
    lam: numeric("lam", 0, (value) => config.lams.includes(value)),
    penalty:
      penalty === "l2" || (penalty === "l1" && !labels)
        ? penalty
        : refuse("penalty", "is not one the lab offers"),
    original: start ? undefined : data.points,
  };
}
