import java.io.File;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.PackagedProgramUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** The JobGraph that Flink's own client makes of a jar, by a way that shares nothing with `opid capture`. */
final class Jars {

  /** For each vertex, its operators as `generated ID/uid hash`, sorted. */
  static Map<String, Object> ids(JsonNode question) throws Exception {
    PackagedProgram program = PackagedProgram.newBuilder()
      .setJarFile(new File(question.get("jar").asText()))
      .setEntryPointClassName(question.get("main").asText())
      .setArguments(Oracle.JSON.convertValue(question.get("args"), String[].class))
      .build();
    int parallelism = question.get("parallelism").asInt();
    JobGraph graph = PackagedProgramUtils.createJobGraph(program, new Configuration(), parallelism, true);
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
}
