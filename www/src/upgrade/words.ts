import type { Outcome, PairedBy, Route, Verdict } from "flink-opid";
import type { Tone } from "../canvas/scene.ts";
import { t } from "../language/index.ts";
import { type LucideIcon, ShieldAlert, ShieldCheck, ShieldQuestionMark } from "../ui/icons.ts";

export const ROUTES: Record<Route, string> = {
  savepoint: t`From a savepoint`,
  allowNonRestoredState: t`With --allowNonRestoredState`,
  ha: t`High-availability recovery`,
};

export const VERDICTS: Record<Verdict, { text: string; tone: Tone; icon: LucideIcon }> = {
  safe: { text: t`Safe`, tone: "good", icon: ShieldCheck },
  unsafe: { text: t`Unsafe`, tone: "bad", icon: ShieldAlert },
  unknown: { text: t`Unknown`, tone: "warn", icon: ShieldQuestionMark },
};

/** Best first. */
const OUTCOMES: Record<Outcome, { text: string; tone?: Tone }> = {
  "starts-empty": { text: t`starts empty` },
  removed: { text: t`removed` },
  kept: { text: t`kept`, tone: "good" },
  dropped: { text: t`state dropped` },
  unknown: { text: t`not known`, tone: "warn" },
  "definition-changed": { text: t`kept, but redefined`, tone: "warn" },
  "max-parallelism-conflict": { text: t`max parallelism conflict`, tone: "bad" },
  "finished-conflict": { text: t`had finished`, tone: "bad" },
  "coordinator-state-lost": { text: t`coordinator state lost`, tone: "bad" },
  "state-orphaned": { text: t`state orphaned`, tone: "bad" },
  "foreign-state": { text: t`another operator’s state`, tone: "bad" },
  contested: { text: t`contested`, tone: "bad" },
};

/** The worst of `outcomes`, with a question mark if it rests on an assumption. */
export function outcomeTag(outcomes: Outcome[], isInDoubt: boolean): { text: string; tone?: Tone } {
  const worst =
    (Object.keys(OUTCOMES) as Outcome[]).findLast((outcome) => outcomes.includes(outcome)) ?? "unknown";
  const words = OUTCOMES[worst];
  return isInDoubt && worst !== "unknown" ? { text: `${words.text}?`, tone: "warn" } : words;
}

export const PAIRED_BY: Record<PairedBy, string> = {
  user: t`as you said`,
  node: t`the same node`,
  uid: t`by uid`,
  name: t`by name`,
  structure: t`by name and neighbours`,
  order: t`a guess, by order`,
  place: t`a guess, by place`,
  id: t`a guess, by ID`,
};
