// Translates the library's sentences, which arrive whole and in English, by the patterns that they were made from.
//
// In a pattern, `{0}` is a value and `{_}` is a word that only agrees with a number. A value is translated in its
// turn, unless the translation writes it `{0!}`. A sentence with any part that fits no pattern stays as it is.

/** What reads the same in every language: a quoted name, or an ID. */
const VERBATIM = /`[^`]*`|"[^"]*"|\b[\da-f]{32}\b/g;

/** A value never ends inside a name. */
const VALUE = "((?:`[^`]*`|[^`])+?)";

/** Longer text is mostly the user's own, and would be slow to match. */
const MOST_CHARACTERS = 2000;

function matcherOf(pattern: string): RegExp {
  const literal = pattern.replace(/[$()*+.?[\\\]^|]/g, "\\$&");
  return new RegExp(`^${literal.replaceAll("{_}", "\\w+").replace(/\{\d\}/g, VALUE)}$`);
}

export function translator(entries: Record<string, string>): (sentence: string) => string {
  const rules = Object.entries(entries)
    .sort(([a], [b]) => b.length - a.length)
    .map(([pattern, translation]) => ({ matcher: matcherOf(pattern), translation }));

  function translate(text: string, known: Map<string, string | undefined>): string | undefined {
    if (!/[a-z]{2}/.test(text.replace(VERBATIM, ""))) return text;
    if (known.has(text)) return known.get(text);
    known.set(text, undefined);
    for (const { matcher, translation } of rules) {
      const values = matcher.exec(text)?.slice(1);
      if (!values) continue;
      let isWhole = true;
      const filled = translation.replace(/\{(\d)(!?)\}/g, (_, index, isVerbatim) => {
        const value = values[index] ?? "";
        const part = isVerbatim || !isWhole ? value : translate(value, known);
        isWhole &&= part !== undefined;
        return part ?? "";
      });
      if (isWhole) return known.set(text, filled).get(text);
    }
    return undefined;
  }

  return (sentence) =>
    sentence.length > MOST_CHARACTERS ? sentence : (translate(sentence, new Map()) ?? sentence);
}
