import "flink-opid/embed.js";
import { analyze, analyzeReactFlow, exportJob, type Job } from "flink-opid";
import { assemble } from "flink-opid/assemble";

const job: Job = { format: 1, nodes: [{ id: "a", kind: "source" }], edges: [] };
document.createElement("flink-dag").job = job;

export const assembly = assemble(job);
export const id: string | null = analyze(job).operators[0].id;
// @ts-expect-error: an ID can be withheld.
export const certain: string = analyze(job).operators[0].id;
// @ts-expect-error: there is no such kind.
analyze({ ...job, nodes: [{ id: "a", kind: "sauce" }] });
// @ts-expect-error: there is no such field.
analyze({ ...job, nodes: [{ id: "a", kind: "source", uuid: "a" }] });
// @ts-expect-error: there is no such format.
exportJob(job, "png");

const graph = { nodes: [{ id: "a", data: { label: "orders" } }], edges: [] };
analyzeReactFlow(graph, { node: ({ data }) => ({ kind: "source", name: data.label }) });
// @ts-expect-error: the callback gets the host's own type.
analyzeReactFlow(graph, { node: ({ data }) => ({ kind: "source", name: data.title }) });
