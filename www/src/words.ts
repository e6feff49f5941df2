import { language, translate } from "./language/index.ts";
import { fromLibrary } from "./language/library.svelte.ts";

const FIGURES = new Intl.NumberFormat("en");

export function count(amount: number, one: string, many = `${one}s`): string {
  const figure = FIGURES.format(amount);
  // Chinese has no plural, so its one translation is that of "# thing".
  return language === "en"
    ? `${figure} ${amount === 1 ? one : many}`
    : translate(`# ${one}`).replace("#", figure);
}

/** `camelCase` or `kebab-case` as words. */
export function spaced(name: string): string {
  return name.replace(/-|(?=[A-Z])/g, " ").toLowerCase();
}

/** At most `length` characters, for places where CSS cannot clip. */
export function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/** A message of the library's as a sentence in the interface's language. Most are clauses, for the command line. */
export function sentence(clause: string): string {
  const text = fromLibrary(clause);
  return text
    .replace(/^[a-z]+\b/, (word) => (text === clause ? word.charAt(0).toUpperCase() + word.slice(1) : word))
    .replace(/[^.?!。？]$/, language !== "en" && /\p{Script=Han}/u.test(text) ? "$&。" : "$&.");
}

/** "512 B", "1.5 MiB". */
export function size(bytes: number): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${(bytes / 1024 ** power).toFixed(Math.min(power, 1))} ${units[power]}`;
}
