// The browser's store, with one record for each job, so that saving one never touches another.

import type { Change, CheckOptions, Job, Savepoint } from "flink-opid";

const VERSION = 1;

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

/** The records of one kind. */
class Shelf {
  readonly #prefix: string;

  constructor(kind: string) {
    this.#prefix = `flink-opid:${kind}:`;
  }

  /** The record, unless it is missing, damaged or of a later version. Such a record is left alone. */
  read(key: string): StoredJob | undefined {
    const record = ifAllowed(() => JSON.parse(localStorage.getItem(this.#prefix + key) ?? "null"));
    return record?.version === VERSION && Array.isArray(record.job?.nodes) ? record : undefined;
  }

  /** Whether the record is there, and no longer the `revision` that this tab knows. */
  hasMovedOn(key: string, revision: string | undefined): boolean {
    return localStorage.getItem(this.#prefix + key) !== null && this.read(key)?.revision !== revision;
  }

  /**
   * @returns the new revision.
   * @throws if the store is full or blocked.
   */
  write(key: string, contents: Contents): string {
    const record: StoredJob = { version: VERSION, revision: randomKey(), savedAt: Date.now(), ...contents };
    localStorage.setItem(this.#prefix + key, JSON.stringify(record));
    return record.revision;
  }

  erase(key: string): void {
    ifAllowed(() => localStorage.removeItem(this.#prefix + key));
  }

  /** The keys of all records, readable or not. */
  keys(): string[] {
    const all = ifAllowed(() => Object.keys(localStorage)) ?? [];
    return all.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
  }
}

export const JOBS = new Shelf("job");
export const OPERATORS = new Shelf("operator");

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
