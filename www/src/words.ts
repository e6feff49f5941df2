import { language, translate } from "./language/index.ts";

export function count(amount: number, one: string, many = `${one}s`): string {
  const figure = amount.toLocaleString("en");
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

/** The library's messages are clauses, as the command line prints them. */
export function sentence(clause: string): string {
  return clause
    .replace(/^[a-z]+\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    .replace(/[^.?!。？]$/, (last) =>
      /\p{Script=Han}/u.test(last) && language !== "en" ? `${last}。` : `${last}.`,
    );
}

/** "512 B", "1.5 MiB". */
export function size(bytes: number): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${(bytes / 1024 ** power).toFixed(Math.min(power, 1))} ${units[power]}`;
}
