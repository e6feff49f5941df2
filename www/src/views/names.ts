import type { View } from "flink-opid";

/** In the order that a job goes through them. */
export const VIEWS: Record<View, { label: string; hint: string }> = {
  stream: { label: "Stream", hint: "StreamGraph" },
  job: { label: "Job", hint: "JobGraph" },
  execution: { label: "Execution", hint: "ExecutionGraph" },
  physical: { label: "Slots", hint: "physical graph" },
};
