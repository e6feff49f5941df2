// The library's sentences in the interface's language. The first screen has none, so they are fetched on first use.

import { language } from "./index.ts";
import { translator } from "./patterns.ts";

let byPattern = $state.raw<(sentence: string) => string>();
let isRequested = language === "en";

export function fromLibrary(sentence: string): string {
  if (!isRequested) {
    isRequested = true;
    // Without them, the sentences stay in English.
    import("./library.zh-Hans.json").then(
      ({ default: entries }) => (byPattern = translator(entries)),
      console.warn,
    );
  }
  return byPattern?.(sentence) ?? sentence;
}
