import type { Outcome, PairedBy, Route, Verdict } from "flink-opid";
import type { Tone } from "../canvas/scene.ts";
import { type LucideIcon, ShieldAlert, ShieldCheck, ShieldQuestionMark } from "../ui/icons.ts";

export const ROUTES: Record<Route, string> = {
  savepoint: "From a savepoint",
  allowNonRestoredState: "With --allowNonRestoredState",
  ha: "High-availability recovery",
};

export const VERDICTS: Record<Verdict, { text: string; tone: Tone; icon: LucideIcon }> = {
  safe: { text: "Safe", tone: "good", icon: ShieldCheck },
  unsafe: { text: "Unsafe", tone: "bad", icon: ShieldAlert },
  unknown: { text: "Unknown", tone: "warn", icon: ShieldQuestionMark },
};

/** Best first. */
const OUTCOMES: Record<Outcome, { text: string; tone?: Tone }> = {
  "starts-empty": { text: "starts empty" },
  removed: { text: "removed" },
  kept: { text: "kept", tone: "good" },
  dropped: { text: "state dropped" },
  unknown: { text: "not known", tone: "warn" },
  "definition-changed": { text: "kept, but redefined", tone: "warn" },
  "max-parallelism-conflict": { text: "max parallelism conflict", tone: "bad" },
  "finished-conflict": { text: "had finished", tone: "bad" },
  "coordinator-state-lost": { text: "coordinator state lost", tone: "bad" },
  "state-orphaned": { text: "state orphaned", tone: "bad" },
  "foreign-state": { text: "another operator’s state", tone: "bad" },
  contested: { text: "contested", tone: "bad" },
};

/** The worst of `outcomes`, with a question mark if it rests on an assumption. */
export function outcomeTag(outcomes: Outcome[], isInDoubt: boolean): { text: string; tone?: Tone } {
  const worst =
    (Object.keys(OUTCOMES) as Outcome[]).findLast((outcome) => outcomes.includes(outcome)) ?? "unknown";
  const words = OUTCOMES[worst];
  return isInDoubt && worst !== "unknown" ? { text: `${words.text}?`, tone: "warn" } : words;
}

export const PAIRED_BY: Record<PairedBy, string> = {
  user: "as you said",
  node: "the same node",
  uid: "by uid",
  name: "by name",
  structure: "by name and neighbours",
  order: "a guess, by order",
  place: "a guess, by place",
  id: "a guess, by ID",
};
