import "@xyflow/react/dist/style.css";
import {
  addEdge,
  type Edge,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useEdgesState,
  useNodesState,
  useReactFlow,
} from "@xyflow/react";
import { analyzeReactFlow, type CanvasAnalysis, type EdgeFields, type Kind } from "flink-opid";
import { createContext, type ReactElement, useContext, useMemo } from "react";
import { createRoot } from "react-dom/client";

type Step = Node<{ kind: Kind; uid?: string }>;
type Wire = Edge<Pick<EdgeFields, "partitioning">>;

const steps: Step[] = [
  { id: "source", type: "step", position: { x: 0, y: 0 }, data: { kind: "source" } },
  { id: "map", type: "step", position: { x: 0, y: 130 }, data: { kind: "operator" } },
  { id: "aggregate", type: "step", position: { x: 0, y: 260 }, data: { kind: "operator" } },
  { id: "sink", type: "step", position: { x: 0, y: 390 }, data: { kind: "sink" } },
];
const wires: Wire[] = [
  { id: "e1", source: "source", target: "map" },
  { id: "e2", source: "map", target: "aggregate", label: "keyBy", data: { partitioning: "hash" } },
  { id: "e3", source: "aggregate", target: "sink" },
];

const Ids = createContext<CanvasAnalysis["nodes"]>({});

function StepCard({ id, data }: NodeProps<Step>): ReactElement {
  const { updateNodeData } = useReactFlow();
  return (
    <div className="operator">
      {data.kind !== "source" && <Handle type="target" position={Position.Top} />}
      <b>{id}</b>
      <code>{useContext(Ids)[id]?.[0]?.id ?? "no ID yet"}</code>
      <input
        className="nodrag"
        placeholder="uid"
        defaultValue={data.uid}
        onChange={({ target }) => updateNodeData(id, { uid: target.value || undefined })}
      />
      {data.kind !== "sink" && <Handle type="source" position={Position.Bottom} />}
    </div>
  );
}

const nodeTypes = { step: StepCard };

function Editor(): ReactElement {
  const [nodes, , onNodesChange] = useNodesState(steps);
  const [edges, setEdges, onEdgesChange] = useEdgesState(wires);

  const analysis = useMemo(() => {
    const job = { flink: "2.3", parallelism: 4 };
    return analyzeReactFlow({ nodes, edges }, { job, node: (step) => step.data, edge: (wire) => wire.data });
  }, [nodes, edges]);

  return (
    <Ids value={analysis.nodes}>
      <ReactFlow
        {...{ nodes, edges, nodeTypes, onNodesChange, onEdgesChange }}
        onConnect={(connection) => setEdges(addEdge(connection, edges))}
        fitView
      />
    </Ids>
  );
}

createRoot(document.getElementById("canvas") as HTMLElement).render(<Editor />);
