// The browser's store, with one record for each job, so that saving one never touches another.

import type { Change, CheckOptions, Job, Savepoint } from "flink-opid";

const VERSION = 1;
const PREFIX = "flink-opid:job:";

/** The version of a job that is running, which the open one is compared with. */
export interface Deployment {
  /** Without it, the savepoint alone stands for that version. */
  job?: Job;
  decisions: Decisions;
  /** What repairs have changed, each with the value that it set. */
  repairs: (Change & { value?: string | number })[];
}

export type Decisions = Omit<CheckOptions, "before" | "savepoint">;

export interface Contents {
  job: Job;
  /** The list of a savepoint's entries, which holds none of the state itself. */
  savepoint?: Savepoint;
  /** Uids that may explain IDs, as the user typed them. */
  uids?: string;
  deployment?: Deployment;
}

/** What is stored. A later release must still read it. */
export interface StoredJob extends Contents {
  version: number;
  /** New at each save, so that a tab can tell that another has written since it did. */
  revision: string;
  savedAt: number;
}

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** The record, unless it is missing, damaged or of a later version. Such a record is left alone. */
export function read(key: string): StoredJob | undefined {
  try {
    const record = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return record?.version === VERSION && Array.isArray(record.job.nodes) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Whether the record is there, and no longer the `revision` that this tab knows. */
export function hasMovedOn(key: string, revision: string | undefined): boolean {
  return localStorage.getItem(PREFIX + key) !== null && read(key)?.revision !== revision;
}

/**
 * @returns the new revision.
 * @throws if the store is full or blocked.
 */
export function write(key: string, contents: Contents): string {
  const record: StoredJob = { version: VERSION, revision: randomKey(), savedAt: Date.now(), ...contents };
  localStorage.setItem(PREFIX + key, JSON.stringify(record));
  return record.revision;
}

export function erase(key: string): void {
  ifAllowed(() => localStorage.removeItem(PREFIX + key));
}

/** The keys of all records, readable or not. */
export function keys(): string[] {
  const all = ifAllowed(() => Object.keys(localStorage)) ?? [];
  return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** A small preference, which is simply forgotten where the store is blocked. */
export function preference(area: "localStorage" | "sessionStorage", name: string) {
  const key = `flink-opid:${name}`;
  return {
    get: (): string | undefined => ifAllowed(() => window[area].getItem(key)) ?? undefined,
    set: (value: string): void => ifAllowed(() => window[area].setItem(key, value)),
  };
}

function ifAllowed<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
