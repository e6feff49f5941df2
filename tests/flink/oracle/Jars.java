import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.PackagedProgramUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** A `jar` with its `args` and `parallelism`, through Flink's own client, which shares nothing with `opid capture`. */
final class Jars {

  /** For each vertex, its operators as `generated ID/uid hash`, sorted. */
  static Map<String, Object> ids(JsonNode question) throws Exception {
    return idsIn(graph(question));
  }

  static Map<String, Object> idsIn(JobGraph graph) {
    Map<String, Object> vertices = new TreeMap<>();
    graph.getVertices().forEach(vertex ->
      vertices.put(
        vertex.getID().toString(),
        vertex
          .getOperatorIDs()
          .stream()
          .map(pair -> pair.getGeneratedOperatorID() + "/" + pair.getUserDefinedOperatorID().orElse(null))
          .sorted()
          .toList()
      )
    );
    return vertices;
  }

  /** Runs the job to its end. */
  static JsonNode finish(JsonNode question) throws Exception {
    Cluster cluster = Cluster.shared();
    JobGraph graph = Restore.restoring(graph(question), question);
    cluster.flink.submitJob(graph).get();
    cluster.await(
      graph.getJobID(),
      () -> cluster.flink.getJobStatus(graph.getJobID()).get() == JobStatus.FINISHED
    );
    return Oracle.JSON.createObjectNode();
  }

  /** Runs the job until it has printed `until`, and answers with what it `printed` and the `path` of a savepoint. */
  static JsonNode save(JsonNode question) throws Exception {
    Cluster cluster = Cluster.shared();
    JobGraph graph = Restore.restoring(graph(question), question);
    var printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true));
    try {
      JobID job = cluster.start(graph);
      cluster.await(job, () -> printed.toString().contains(question.get("until").asText()));
      Path savepoint = cluster.savepoint(job, Restore.folder(question));
      cluster.cancel(job);
      return Oracle.JSON.createObjectNode()
        .put("path", savepoint.toString())
        .put("printed", printed.toString());
    } finally {
      System.setOut(System.err);
    }
  }

  private static JobGraph graph(JsonNode question) throws Exception {
    PackagedProgram program = PackagedProgram.newBuilder()
      .setJarFile(new File(question.get("jar").asText()))
      .setArguments(Oracle.JSON.convertValue(question.get("args"), String[].class))
      .build();
    int parallelism = question.get("parallelism").asInt();
    return PackagedProgramUtils.createJobGraph(program, new Configuration(), parallelism, true);
  }
}
