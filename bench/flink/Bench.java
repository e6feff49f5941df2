import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.jobgraph.jsonplan.JsonPlanGenerator;
import org.apache.flink.runtime.rest.util.RestMapperUtils;
import org.apache.flink.runtime.state.memory.ByteStreamStateHandle;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.util.StringUtils;

/** Flink's side of the benchmarks. A time is the median of a round, in milliseconds. */
final class Bench {

  private static final long ROUND_NANOS = 500_000_000L;

  /** Keeps the compiler from dropping the work. */
  private static volatile Object result;

  /** The hasher decides chaining itself, edge by edge. */
  static double hasher(JsonNode job) throws Exception {
    StreamGraph graph = Program.streamGraph(job);
    return median(() -> new StreamGraphHasherV2().traverseStreamGraphAndGenerateHashes(graph));
  }

  static double programToJobGraph(JsonNode job) throws Exception {
    return median(() -> Program.streamGraph(job).getJobGraph());
  }

  /** From memory, so that no disk is timed. */
  static double loader(JsonNode file) throws Exception {
    Path path = Path.of(file.asText());
    byte[] bytes = Files.readAllBytes(path);
    return median(() ->
      Checkpoints.loadCheckpointMetadata(
        new DataInputStream(new ByteArrayInputStream(bytes)),
        Bench.class.getClassLoader(),
        path.getParent().toString()
      )
    );
  }

  static String streamPlan(JsonNode job) throws Exception {
    return Program.streamGraph(job).getStreamingPlanAsJSON();
  }

  /** A `_metadata` file from Flink's serializer, in which each of these operator IDs has a little state. */
  static byte[] metadata(JsonNode ids) throws Exception {
    List<OperatorState> states = new ArrayList<>();
    for (JsonNode id : ids) {
      var state = new OperatorState(
        null,
        null,
        new OperatorID(StringUtils.hexStringToByte(id.asText())),
        2,
        128
      );
      state.setCoordinatorState(new ByteStreamStateHandle(id.asText(), new byte[100]));
      states.add(state);
    }
    var bytes = new ByteArrayOutputStream();
    Checkpoints.storeCheckpointMetadata(new CheckpointMetadata(1, states, List.of()), bytes);
    return bytes.toByteArray();
  }

  /** The text of `/jobs/ID/plan`. */
  static String restPlan(JsonNode job) throws Exception {
    Object plan = JsonPlanGenerator.generatePlan(Program.streamGraph(job).getJobGraph());
    return "{\"plan\":" + RestMapperUtils.getStrictObjectMapper().writeValueAsString(plan) + "}";
  }

  private static double median(Callable<?> work) throws Exception {
    long[] nanos = new long[1_000_000];
    long end = System.nanoTime() + ROUND_NANOS;
    int runs = 0;
    do {
      long start = System.nanoTime();
      result = work.call();
      nanos[runs++] = System.nanoTime() - start;
    } while (runs < nanos.length && System.nanoTime() < end);
    Arrays.sort(nanos, 0, runs);
    return nanos[runs / 2] / 1e6;
  }
}
