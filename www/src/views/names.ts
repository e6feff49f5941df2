import type { View } from "flink-opid";
import { t } from "../language/index.ts";

/** In the order that a job goes through them. */
export const VIEWS: Record<View, { label: string; hint: string }> = {
  stream: { label: t`Stream`, hint: "StreamGraph" },
  job: { label: t`Job`, hint: "JobGraph" },
  execution: { label: t`Execution`, hint: "ExecutionGraph" },
  physical: { label: t`Slots`, hint: t`physical graph` },
};
