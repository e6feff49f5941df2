import "@logicflow/core/dist/index.css";
import LogicFlow from "@logicflow/core";
import { analyzeLogicFlow, type Kind } from "flink-opid";

const flow = new LogicFlow({
  container: document.getElementById("canvas") as HTMLElement,
  keyboard: { enabled: true },
  textEdit: false,
});

function showIds(): void {
  const { nodes } = analyzeLogicFlow(flow.getGraphRawData(), {
    job: { flink: "2.3", parallelism: 4 },
    node: ({ properties }) => ({ kind: properties?.kind }),
    edge: ({ properties }) => ({ partitioning: properties?.partitioning }),
  });
  for (const [id, [operator]] of Object.entries(nodes)) {
    flow.updateText(id, `${id}\n${operator?.id ?? "no ID yet"}`);
  }
}

function step(id: string, kind: Kind, y: number): LogicFlow.NodeConfig {
  return { id, type: "rect", x: 220, y, properties: { kind, width: 320, height: 56 } };
}

flow.render({
  nodes: [
    step("source", "source", 70),
    step("map", "operator", 210),
    step("aggregate", "operator", 350),
    step("sink", "sink", 490),
  ],
  edges: [
    { type: "line", sourceNodeId: "source", targetNodeId: "map" },
    {
      type: "line",
      sourceNodeId: "map",
      targetNodeId: "aggregate",
      text: "keyBy",
      properties: { partitioning: "hash" },
    },
    { type: "line", sourceNodeId: "aggregate", targetNodeId: "sink" },
  ],
});
flow.on("edge:add,edge:delete,node:delete", showIds);
showIds();
