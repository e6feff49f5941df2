// The interface's language. English stands in the source, and is the key to each translation.

import { preference } from "../state/storage.ts";

const chosen = preference("localStorage", "language");
const wanted = new URLSearchParams(location.search).get("lang") ?? chosen.get() ?? navigator.language;

export const language = /^zh/i.test(wanted) ? "zh-Hans" : "en";

// A page that could not fetch its translations still works in English.
const { default: entries = {} } =
  language === "en" ? {} : await import("./zh-Hans.json").catch(() => ({ default: {} }));
const translations = new Map<string, string>(Object.entries(entries));

/** Each template's translation in pieces, of which every second is the index of a value. */
const templates = new WeakMap<TemplateStringsArray, string[]>();

/** Translates a template. Its key has `{0}`, `{1}` and so on in place of the values. */
export function t(parts: TemplateStringsArray, ...values: unknown[]): string {
  let pieces = templates.get(parts);
  if (!pieces) {
    pieces = translate(parts.reduce((key, part, index) => `${key}{${index - 1}}${part}`)).split(/\{(\d)\}/);
    templates.set(parts, pieces);
  }
  return pieces.reduce((text, piece, index) => text + (index % 2 ? (values[Number(piece)] ?? "") : piece));
}

/** For words that are known only at run time, such as the catalogue's. Those with no translation stay as they are. */
export function translate(text: string): string {
  return translations.get(text) ?? text;
}

/** Loads the page again, since texts are put together as their modules load. */
export function switchLanguage(): void {
  const address = new URL(location.href);
  const other = language === "en" ? "zh-Hans" : "en";
  chosen.set(other);
  // The address carries the choice where the store is blocked.
  if (chosen.get() === other) address.searchParams.delete("lang");
  else address.searchParams.set("lang", other);
  history.replaceState(null, "", address);
  location.reload();
}
