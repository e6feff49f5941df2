import java.nio.file.Path;
import java.util.Collections;
import java.util.TreeMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Runs job documents on a cluster, and reports whose state each node got. */
final class Restore {

  /** Runs `job`, and answers with the path of a savepoint of it below `folder`. */
  static JsonNode save(JsonNode question) throws Exception {
    Cluster cluster = Cluster.shared();
    JobID job = runUntilIdle(cluster, question.get("job"));
    Path savepoint = cluster.savepoint(job, folder(question));
    cluster.cancel(job);
    return Oracle.JSON.createObjectNode().put("path", savepoint.toString());
  }

  /** Starts `job`, from `savepoint` if there is one, with or without `allowNonRestoredState`. */
  static JsonNode start(JsonNode question) throws Exception {
    return outcome(Cluster.shared(), graph(question), folder(question));
  }

  static Path folder(JsonNode question) {
    return Path.of(question.get("folder").asText());
  }

  /** The JobGraph of the question's `job`. The probes forget what earlier jobs told them. */
  static JobGraph graph(JsonNode question) throws Exception {
    Probes.RECEIVED.clear();
    Traffic.COUNTS.clear();
    Traffic.EMITTING.clear();
    return restoring(Program.streamGraph(question.get("job")).getJobGraph(), question);
  }

  /** The graph, set to start from the question's `savepoint`, if it has one. */
  static JobGraph restoring(JobGraph graph, JsonNode question) {
    if (question.has("savepoint")) {
      graph.setSavepointRestoreSettings(
        SavepointRestoreSettings.forPath(
          question.get("savepoint").asText(),
          question.path("allowNonRestoredState").asBoolean()
        )
      );
    }
    return graph;
  }

  /** Returns once the sources have emitted their records, and `meta.finishedSubtasks` have finished. */
  static JobID runUntilIdle(Cluster cluster, JsonNode document) throws Exception {
    JobID job = cluster.start(graph(Oracle.JSON.createObjectNode().set("job", document)));
    int finished = document.path("meta").path("finishedSubtasks").asInt();
    cluster.await(job, Traffic.EMITTING::isEmpty);
    cluster.await(job, () -> {
      if (Collections.frequency(cluster.states(job), ExecutionState.FINISHED) == finished) {
        return true;
      }
      // A subtask finishes only after a last checkpoint, which fails if another finishes meanwhile.
      cluster
        .checkpoint(job)
        .exceptionally(failure -> null)
        .get();
      return false;
    });
    return job;
  }

  /** A savepoint's barrier follows every record, so the counts are final once it is through. */
  static JsonNode outcome(Cluster cluster, JobGraph graph, Path folder) throws Exception {
    ObjectNode answer = Oracle.JSON.createObjectNode();
    try {
      JobID job = cluster.start(graph);
      cluster.await(job, Traffic.EMITTING::isEmpty);
      if (!Traffic.COUNTS.isEmpty()) {
        cluster.savepoint(job, folder);
      }
      cluster.cancel(job);
    } catch (Exception refusal) {
      return answer.put("starts", false).put("message", Oracle.rootMessage(refusal));
    }
    ObjectNode received = answer.put("starts", true).putObject("received");
    new TreeMap<>(Probes.RECEIVED).forEach((node, owners) ->
      received.put(node, owners.stream().findAny().orElse(null))
    );
    return answer.putPOJO("counts", new TreeMap<>(Traffic.COUNTS));
  }
}
