import java.util.Arrays;
import java.util.concurrent.Callable;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;

/** Median times of Flink's own code on a warm JVM, in microseconds. */
final class Bench {

  private static final long PHASE_NANOS = 1_500_000_000L;

  static JsonNode of(JsonNode job) throws Exception {
    StreamGraph graph = Program.streamGraph(job);
    return Oracle.JSON.createObjectNode()
      .put("operators", graph.getStreamNodes().size())
      .put(
        "hasherMicros",
        median(() -> new StreamGraphHasherV2().traverseStreamGraphAndGenerateHashes(graph))
      )
      .put("programToJobGraphMicros", median(() -> Program.streamGraph(job).getJobGraph()));
  }

  private static double median(Callable<?> work) throws Exception {
    sample(work);
    long[] nanos = sample(work);
    Arrays.sort(nanos);
    return nanos[nanos.length / 2] / 1e3;
  }

  private static long[] sample(Callable<?> work) throws Exception {
    long[] nanos = new long[1_000_000];
    int runs = 0;
    for (
      long end = System.nanoTime() + PHASE_NANOS;
      runs < nanos.length && (runs < 3 || System.nanoTime() < end);

    ) {
      long start = System.nanoTime();
      work.call();
      nanos[runs++] = System.nanoTime() - start;
    }
    return Arrays.copyOf(nanos, runs);
  }
}
