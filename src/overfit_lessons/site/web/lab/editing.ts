// Add, drag and delete points on a plot, by pointer or by keyboard.
import { say } from "./elements";
import { quick } from "./engine";
import { number } from "./format";
import type { Lab } from "./lab";
import type { Plot } from "./plot";
import { type Point, subject } from "./state";
import type { Scale } from "./trace";

const REACH = { mouse: 12, touch: 24 }; // pixels
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The value at a pixel, inside the frame and with no more digits than a pixel can tell. */
function valueAt(scale: Scale, pixel: number): number {
  const [low = 0, high = 1] = scale.domain();
  const power = Math.floor(Math.log10((high - low) / 500));
  const step = 10 ** power;
  const steps = Math.round(scale.invert(pixel) / step);
  return Number(
    `${Math.max(Math.ceil(low / step), Math.min(Math.floor(high / step), steps))}e${power}`,
  );
}

export function makeEditable(lab: Lab, plot: Plot, picked: { index: number }): void {
  const { element } = plot;
  const pen = () => lab.root.querySelector<HTMLInputElement>("[data-control=pen]:checked")?.value;
  const about = () => subject(lab.config, lab.state.setup.data);
  const flatClasses = () => about().labels && about().names.length === 2;
  let drag: { pointer: number; offset: [number, number] } | undefined;
  let press: [number, number] | undefined;

  function place({ clientX, clientY }: { clientX: number; clientY: number }): [number, number] {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function nearest([x, y]: [number, number], touch: boolean): number {
    let [found, least] = [-1, touch ? REACH.touch : REACH.mouse];
    lab.points?.forEach((point, i) => {
      const distance = Math.hypot(plot.x(point[0]) - x, plot.y(point[1]) - y);
      if (distance <= least) [found, least] = [i, distance];
    });
    return found;
  }

  function pick(index: number): void {
    picked.index = index;
    lab.repaint();
  }

  /** Move the picked point to a pixel. An axis that is left out keeps its exact value. */
  function move(x: number | undefined, y: number | undefined, gesture: unknown): void {
    const { points } = lab;
    const point = points?.[picked.index];
    if (!points || !point) return;
    const moved: Point = [...point];
    if (x !== undefined) moved[0] = valueAt(plot.x, x);
    if (y !== undefined && !flatClasses()) moved[1] = valueAt(plot.y, y);
    if (moved.join() !== point.join()) lab.setPoints(points.with(picked.index, moved), gesture);
  }

  function add(x: number, y: number, shift: boolean): void {
    const { points } = lab;
    if (!lab.full || !points || pen() === "erase") return;
    const point: Point = [valueAt(plot.x, x), valueAt(plot.y, y)];
    const chosen = shift ? 0 : Number(pen());
    if (flatClasses()) point[1] = chosen;
    else if (about().labels) point.push(chosen);
    else if (about().names.length > 2) {
      lab.complain("A click gives no target value. Add the point in the table below.");
      return;
    }
    picked.index = points.length;
    lab.setPoints([...points, point]);
  }

  function remove(index: number): void {
    if (!lab.full || !lab.points?.[index]) return;
    picked.index = -1;
    lab.setPoints(lab.points.toSpliced(index, 1));
  }

  function release(): void {
    drag = press = undefined;
    if (!lab.dragging) return;
    lab.dragging = false;
    lab.refresh();
  }

  // A finger on a point drags it. Anywhere else, it scrolls the page.
  const holdStill = (event: TouchEvent) => {
    const [touch] = event.touches;
    if (touch && (drag || nearest(place(touch), true) >= 0)) event.preventDefault();
  };
  element.addEventListener("touchstart", holdStill, { passive: false });

  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    const [x, y] = place(event);
    const index = nearest([x, y], event.pointerType === "touch");
    const point = lab.points?.[index];
    if (!point) press = [x, y];
    else if (pen() === "erase") remove(index);
    else {
      quick.start();
      drag = { pointer: event.pointerId, offset: [plot.x(point[0]) - x, plot.y(point[1]) - y] };
      lab.dragging = true;
      element.setPointerCapture(event.pointerId);
      pick(index);
    }
  });
  element.addEventListener("pointermove", (event) => {
    const [x, y] = place(event);
    if (drag?.pointer === event.pointerId) move(x + drag.offset[0], y + drag.offset[1], drag);
    else element.classList.toggle("on-point", nearest([x, y], false) >= 0);
  });
  element.addEventListener("pointerup", (event) => {
    const [x, y] = place(event);
    const within = (scale: Scale, pixel: number) =>
      Math.min(...scale.range()) <= pixel && pixel <= Math.max(...scale.range());
    const tapped = press && Math.hypot(x - press[0], y - press[1]) < 8;
    if (tapped && within(plot.x, x) && within(plot.y, y)) add(x, y, event.shiftKey);
    release();
  });
  element.addEventListener("pointercancel", release);

  element.addEventListener("keydown", (event) => {
    const { points = [] } = lab;
    const point = points[picked.index];
    const [right, down] = (ARROWS[event.key] ?? [0, 0]).map(
      (way) => way * (event.shiftKey ? 1 : 6),
    );
    const middle = (scale: Scale) => scale.range().reduce((a, b) => a + b) / 2;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " || ((right || down) && !point)) {
      const next = picked.index + (event.shiftKey && point ? -1 : 1);
      pick((next + points.length) % (points.length || 1));
    } else if (point && (right || down)) {
      const to = (scale: Scale, value: number, by?: number) => (by ? scale(value) + by : undefined);
      move(to(plot.x, point[0], right), to(plot.y, point[1], down), `keys ${picked.index}`);
    } else if (event.key === "Enter") add(middle(plot.x), middle(plot.y), event.shiftKey);
    else if (event.key === "Delete" || event.key === "Backspace") remove(picked.index);
    else return;
    event.preventDefault();
    const where = lab.points?.[picked.index]?.slice(0, 2).map((value) => number(value, 4));
    const voice = lab.root.querySelector(".lab-keys span");
    if (voice) say(voice, where ? `Point ${picked.index + 1}: ${where.join(", ")}.` : "");
  });
}
