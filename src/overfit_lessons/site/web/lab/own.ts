// Bring the reader's own table into the lab. Python reads it; this only passes the bytes along.
import { all, one } from "../dom";
import type { Reply } from "./answers";
import { html, onAction } from "./elements";
import { quick } from "./engine";
import { count } from "./format";
import type { Lab } from "./lab";
import { degreesOf, isDrawn, type Own, turnTo } from "./state";

interface Reading {
  names: string[];
  columns: string[];
  notes: string[];
  data?: Own;
  refusal?: string;
}

const TYPING_PAUSE = 400; // ms

export function setUpOwnData(lab: Lab): void {
  const { root, config } = lab;
  const panel = one(root, ".lab-own");
  const field = <T extends HTMLElement = HTMLInputElement>(name: string) =>
    one<T>(panel, `[name=${name}]`);
  const pickers = ["first", "second", "target"].map((name) => field<HTMLSelectElement>(name));
  const opener = one(root, "[data-action=own]");
  let content: Uint8Array | undefined;
  let latest = 0;

  function open(wanted = true): void {
    panel.hidden = !wanted;
    opener.ariaExpanded = `${wanted}`;
  }

  function report(headline: string, notes: string[] = [], refused = false): void {
    one(panel, ".lab-report").replaceChildren(
      html("p", { class: refused ? "refused" : "" }, headline),
      ...notes.map((note) => html("p", { class: "lab-hint" }, note)),
    );
  }

  function offer(names: string[], columns: string[] = []): void {
    const chosen = [columns[0], columns.length > 2 ? columns[1] : "", columns.at(-1)];
    pickers.forEach((picker, i) => {
      const none = i === 1 ? [new Option("None", "")] : [];
      picker.replaceChildren(...none, ...names.map((name) => new Option(name, name)));
      picker.value = chosen[i] ?? "";
      picker.disabled = !names.length;
    });
  }

  async function read(fresh: boolean): Promise<void> {
    if (!content) return;
    const turn = ++latest;
    const header = field("header").value;
    const choices = {
      decimal: field("decimal").value || null,
      header: header ? Number(header) : null,
      columns: fresh ? null : pickers.map((picker) => picker.value).filter(Boolean),
    };
    report(quick.phase === "ready" ? "Reading…" : "Waiting for Python…");
    const reply = await quick
      .call<Reply<Reading>>("read", content, JSON.stringify(choices))
      .catch((error: Error) => ({ problem: error.message }));
    if (turn !== latest) return;
    if ("problem" in reply) {
      offer([]);
      return report(reply.problem, [], true);
    }
    const { names, columns, notes, data, refusal = "" } = reply;
    offer(names, columns);
    if (!data) return report(refusal, notes, true);
    const task = data.labels ? `“${data.labels.join("” or “")}”` : "a number";
    report(`Read ${count(data.points.length, "row")}. The target is ${task}.`, notes);
    if (fresh) panel.scrollIntoView(); // which brings the plot into view too
    const { setup } = lab.state;
    const same = !fresh && !isDrawn(setup.data) && degreesOf(config, data).includes(setup.degree);
    const [degree, lam] = same ? [setup.degree, setup.lam] : [1, 0];
    lab.go(turnTo(config, lab.state, { data, degree, lam, penalty: "l2", original: data.points }));
  }

  async function take(source: Blob): Promise<void> {
    const turn = ++latest;
    open();
    panel.scrollIntoView({ block: "nearest" });
    content = undefined;
    offer([]);
    try {
      // One byte past the limit is enough for Python to refuse it.
      const bytes = await source.slice(0, config.limits.bytes + 1).arrayBuffer();
      if (turn !== latest) return;
      content = new Uint8Array(bytes);
    } catch {
      return report("This could not be opened. Choose a file, not a folder.", [], true);
    }
    read(true);
  }

  function takeFile(file?: File): void {
    if (!file) return;
    // What the last file needed would silently misread this one.
    for (const name of ["cells", "decimal", "header"]) field(name).value = "";
    take(file);
  }

  onAction(root, "own", () => {
    // Like a preset's button, it returns to data that the reader has left.
    const away = !pickers[0]?.disabled && isDrawn(lab.state.setup.data);
    open(away || !!panel.hidden);
    if (away) read(false);
  });
  field("file").addEventListener("change", () => takeFile(field("file").files?.[0]));
  let typing: number | undefined;
  field("cells").addEventListener("input", () => {
    clearTimeout(typing);
    const { value } = field("cells");
    if (value.trim()) typing = setTimeout(() => take(new Blob([value])), TYPING_PAUSE);
  });
  for (const each of all(panel, "select, [name=header]")) {
    each.addEventListener("change", () => read(pickers.some((picker) => picker.disabled)));
  }
  // After a failure to load Python, "Try again" should finish what the reader began.
  one(root, ".lab-notice button").addEventListener(
    "click",
    () => pickers[0]?.disabled && read(true),
  );

  const carriesFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => carriesFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    field("file").value = "";
    takeFile(event.dataTransfer?.files[0]);
  });
}
