import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.runtime.OperatorIDPair;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** The operators and vertices of the JobGraph that Flink builds for a job document. */
final class Ids {

  /** The names Flink gives a node's operators, and the role of each. */
  private static final Map<String, String> NAMES = Map.of(
    "%s",
    "main",
    "Source: %s",
    "main",
    "Sink: %s",
    "main",
    "Sink %s",
    "main",
    "%s: Writer",
    "main",
    "Sink Writer: %s",
    "main",
    "%s: Committer",
    "committer",
    "Sink Committer: %s",
    "committer"
  );

  static JsonNode of(JsonNode job) throws Exception {
    StreamGraph streamGraph = Program.streamGraph(job);
    JobGraph jobGraph = streamGraph.getJobGraph();
    Map<String, ObjectNode> byName = new HashMap<>();
    for (JsonNode node : job.get("nodes")) {
      NAMES.forEach((pattern, role) ->
        byName.put(
          pattern.formatted(Program.name(node)),
          Oracle.JSON.createObjectNode().put("node", node.get("id").asText()).put("role", role)
        )
      );
    }
    ObjectNode answer = Oracle.JSON.createObjectNode();
    ArrayNode operators = answer.putArray("operators");
    ArrayNode vertices = answer.putArray("vertices");
    for (JobVertex vertex : jobGraph.getVerticesSortedTopologicallyFromSources()) {
      Map<OperatorID, String> userIds = new HashMap<>();
      for (OperatorIDPair pair : vertex.getOperatorIDs()) {
        pair
          .getUserDefinedOperatorID()
          .ifPresent(id -> userIds.put(pair.getGeneratedOperatorID(), id.toString()));
      }
      var chain = new StreamConfig(vertex.getConfiguration()).getTransitiveChainedTaskConfigsWithSelf(
        Ids.class.getClassLoader()
      );
      new TreeMap<>(chain).forEach((streamNode, config) -> {
        String name = streamGraph.getStreamNode(streamNode).getOperatorName();
        operators.add(
          byName
            .get(name)
            .put("name", name)
            .put("id", config.getOperatorID().toString())
            .put("userId", userIds.get(config.getOperatorID()))
            .put("vertex", vertex.getID().toString())
        );
      });
      int head = new StreamConfig(vertex.getConfiguration()).getVertexID();
      ArrayNode inputs = vertices
        .addObject()
        .put("id", vertex.getID().toString())
        .put("name", vertex.getName())
        .put("parallelism", vertex.getParallelism())
        .put("maxParallelism", vertex.getMaxParallelism() > 0 ? (Integer) vertex.getMaxParallelism() : null)
        .put("slotSharingGroup", streamGraph.getStreamNode(head).getSlotSharingGroup())
        .putArray("inputs");
      vertex
        .getInputs()
        .forEach(edge ->
          inputs
            .addObject()
            .put("vertex", edge.getSource().getProducer().getID().toString())
            .put("shipStrategy", edge.getShipStrategyName())
            .put("pattern", edge.getDistributionPattern().name())
        );
    }
    return answer.set("plan", Oracle.JSON.readTree(streamGraph.getStreamingPlanAsJSON()));
  }
}
