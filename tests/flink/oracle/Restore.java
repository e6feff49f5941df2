import java.nio.file.Path;
import java.util.TreeMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Runs job documents on a cluster, and reports whose state each node got. */
final class Restore {

  /** Runs `job`, and answers with the path of a savepoint of it below `folder`. */
  static JsonNode save(JsonNode question) throws Exception {
    Cluster cluster = Cluster.shared();
    JobID job = cluster.start(Program.streamGraph(question.get("job")).getJobGraph());
    Path savepoint = cluster.savepoint(job, Path.of(question.get("folder").asText()));
    cluster.cancel(job);
    return Oracle.JSON.createObjectNode().put("path", savepoint.toString());
  }

  /** Starts `job`, from `savepoint` if there is one, with or without `allowNonRestoredState`. */
  static JsonNode start(JsonNode question) throws Exception {
    JobGraph graph = Program.streamGraph(question.get("job")).getJobGraph();
    if (question.has("savepoint")) {
      graph.setSavepointRestoreSettings(
        SavepointRestoreSettings.forPath(
          question.get("savepoint").asText(),
          question.path("allowNonRestoredState").asBoolean()
        )
      );
    }
    Cluster cluster = Cluster.shared();
    Probes.RECEIVED.clear();
    ObjectNode answer = Oracle.JSON.createObjectNode();
    try {
      cluster.cancel(cluster.start(graph));
    } catch (Exception refusal) {
      return answer.put("starts", false).put("message", Oracle.rootMessage(refusal));
    }
    ObjectNode received = answer.put("starts", true).putObject("received");
    new TreeMap<>(Probes.RECEIVED).forEach((node, owners) ->
      received.put(node, owners.stream().findAny().orElse(null))
    );
    return answer;
  }
}
