import { Graph } from "@antv/x6";
import { analyzeX6, type Kind } from "flink-opid";

const graph = new Graph({
  container: document.getElementById("canvas") as HTMLElement,
  height: 700,
  connecting: { allowBlank: false, allowNode: false, snap: true },
});

function showIds(): void {
  const { nodes } = analyzeX6(graph.toJSON(), {
    job: { flink: "2.3", parallelism: 4 },
    node: (cell) => ({ kind: cell.data.kind }),
    edge: (cell) => cell.data,
  });
  for (const node of graph.getNodes()) {
    node.attr("text/text", `${node.id}\n${nodes[node.id]?.[0]?.id ?? "no ID yet"}`);
  }
}

function add(id: string, kind: Kind, x: number, y: number): void {
  const side = (position: string) => ({ position, attrs: { circle: { r: 6, magnet: true } } });
  const items = [
    { id: "in", group: "in" },
    { id: "out", group: "out" },
  ];
  const ports = { groups: { in: side("top"), out: side("bottom") }, items };
  graph.addNode({ id, x, y, width: 320, height: 56, ports, data: { kind } });
}

function connect(from: string, to: string, data = {}): void {
  graph.addEdge({ source: { cell: from, port: "out" }, target: { cell: to, port: "in" }, data });
}

graph.on("cell:added", showIds).on("cell:removed", showIds).on("edge:connected", showIds);
// Stacking order changes what toJSON() returns, and no ID.
graph.on("node:click", ({ node }) => node.toFront()).on("cell:change:zIndex", showIds);
graph.on("edge:dblclick", ({ edge }) => edge.remove());
document.querySelector("button")?.addEventListener("click", () => {
  const count = graph.getNodes().length;
  add(`operator${count}`, "operator", 460, 100 * count - 290);
});

add("source", "source", 60, 40);
add("map", "operator", 60, 180);
add("aggregate", "operator", 60, 320);
add("sink", "sink", 60, 460);
connect("source", "map");
connect("map", "aggregate", { partitioning: "hash" });
connect("aggregate", "sink");
