// The code samples of the README and the docs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { root } from "../../scripts/tools.mjs";

/**
 * The fenced blocks of a page, in order. `title` is the file that a block is the content of, and `runBy`
 * the file that a `<!-- run by FILE -->` comment above it names.
 */
export function samples(page) {
  const found = [];
  let runBy;
  marked.walkTokens(marked.lexer(readFileSync(join(root, page), "utf8")), ({ type, lang = "", text }) => {
    if (type === "code") {
      found.push({ language: lang.split(" ")[0], title: /title="(.+?)"/.exec(lang)?.[1], runBy, text });
    }
    if (type !== "space") runBy = type === "html" ? /<!-- run by (\S+) -->/.exec(text)?.[1] : undefined;
  });
  return found;
}

/** The text of the one sample on a page that has `needle` as its title, or else in its text. */
export function sample(page, needle) {
  const titled = samples(page).filter(({ title }) => title === needle);
  const found = titled.length > 0 ? titled : samples(page).filter(({ text }) => text.includes(needle));
  assert.equal(found.length, 1, `${page} should have exactly one sample with ${needle}`);
  return found[0].text;
}
