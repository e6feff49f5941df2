// Work that is done off the main thread.

import { type Remote, wrap } from "comlink";
import { t } from "../language/index.ts";
import type { Calls } from "../worker.ts";
import { messageOf } from "./notices.svelte.ts";

let worker: { calls: Remote<Calls>; failure: Promise<never> } | undefined;

/** The worker is fetched on first use, since it holds a second copy of the library. */
function start(): NonNullable<typeof worker> {
  const thread = new Worker(new URL("../worker.ts", import.meta.url), { type: "module" });
  const failure = new Promise<never>((_, reject) => {
    thread.onerror = () => {
      worker = undefined;
      reject(
        new Error(t`a part of the playground could not be loaded; check the connection, or reload the page`),
      );
    };
  });
  return { calls: wrap<Calls>(thread), failure };
}

export function inBackground<T>(work: (calls: Remote<Calls>) => Promise<T>): Promise<T> {
  worker ??= start();
  return Promise.race([work(worker.calls), worker.failure]);
}

/** The latest outcome of `work`, which a component runs again whenever state that it read changes. */
export function latest<T>(work: (calls: Remote<Calls>) => Promise<T | undefined>) {
  let outcome = $state.raw<{ value?: T; error?: string }>({});
  $effect(() => {
    let isWanted = true;
    inBackground(work)
      .then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      )
      .then((settled) => {
        if (isWanted) outcome = settled;
      });
    return () => {
      isWanted = false;
    };
  });
  return {
    get value() {
      return outcome.value;
    },
    get error() {
      return outcome.error;
    },
  };
}
