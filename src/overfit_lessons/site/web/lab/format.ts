import type { View } from "./lab";
import { extent } from "./state";

const plain = (digits: number) => new Intl.NumberFormat("en", { maximumSignificantDigits: digits });
const FORMATS = { 3: plain(3), 4: plain(4), 12: plain(12) };

export function number(value: number, digits: keyof typeof FORMATS = 3): string {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size >= 1e-4 && size < (digits > 4 ? 1e10 : 1e7)) {
    return FORMATS[digits].format(value).replace("-", "−");
  }
  const [lead = "", power = ""] = value.toExponential(digits - 1).split("e");
  const raised = [...power.replace("+", "")].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+digit] ?? "⁻").join("");
  return `${number(+lead, digits)}×10${raised}`.replace(/^1×/, "");
}

export function count(many: number, noun: string): string {
  return `${number(many, 12)} ${noun}${many === 1 ? "" : "s"}`;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The MSE below which a fit is exact but for rounding. */
export function negligible({ points = [] }: View): number {
  const [low, high] = extent(points, -1);
  return (1e-7 * (high - low)) ** 2 + (1e-14 * high) ** 2 || 1e-30;
}

export function errorFormat(view: View): (error: number) => string {
  if (view.about.labels) return (error) => `${number(100 * error)}%`;
  const floor = negligible(view);
  return (error) => number(error <= floor ? 0 : error);
}

export const measure = (view: View) => (view.about.labels ? "Error rate" : "Mean squared error");

export const heldOutName = (view: View) => (view.about.start ? "Held-out" : "Cross-validated");
