import "./search.css";
import { one } from "../../web/dom";
import { Finder, type Found, type Page } from "./finder";
import { showResult } from "./result";

declare const searchPages: Page[] | undefined;

function summary(query: string, { pages, instead }: Found): string {
  if (!pages.length) return `Nothing was found for “${query}”. Try another word for it.`;
  const count = pages.length === 1 ? "1 page" : `${pages.length} pages`;
  return `${count} for “${instead ?? query}”${instead ? `, since none has “${query}”` : ""}.`;
}

const box = one<HTMLInputElement>(document, ".search-form input");
const status = one(document, ".search-summary");
const query = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, box.maxLength);
box.value = query;
if (typeof searchPages === "undefined") {
  status.textContent = "The search could not be loaded. Check your connection, and try again.";
} else if (query) {
  const found = new Finder(searchPages).find(query);
  status.textContent = summary(query, found);
  const { pages, terms, answer } = found;
  const results = pages.map((page, i) => showResult(page, terms, i ? undefined : answer));
  one(document, "ul.search").append(...results);
} else {
  box.focus();
}
