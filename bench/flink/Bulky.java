import java.nio.file.Path;
import java.util.Collections;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** An operator with a list of strings as its state, for savepoints whose `_metadata` is large. */
final class Bulky extends Probes.Stateless implements CheckpointedFunction {

  private final int elements;
  private final int length;

  private Bulky(JsonNode shape) {
    elements = shape.get("elements").asInt();
    length = shape.get("length").asInt();
  }

  /** Runs a chain of such operators with Flink's default settings, and gives the path of a savepoint's `_metadata`. */
  static String save(JsonNode shape) throws Exception {
    var env = new StreamExecutionEnvironment(new Configuration()).setParallelism(
      shape.get("parallelism").asInt()
    );
    DataStream<Long> stream = env.addSource(new Probes.Source(), Types.LONG);
    for (int operator = 0; operator < shape.get("operators").asInt(); operator++) {
      stream = stream.map(new Bulky(shape), Types.LONG);
    }
    Cluster cluster = Cluster.shared();
    JobID job = cluster.start(env.getStreamGraph().getJobGraph());
    Path savepoint = cluster.savepoint(job, Restore.folder(shape));
    cluster.cancel(job);
    return savepoint.resolve("_metadata").toString();
  }

  public void initializeState(FunctionInitializationContext context) throws Exception {
    var list = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("list", Types.STRING));
    list.update(Collections.nCopies(elements, "x".repeat(length)));
  }

  public void snapshotState(FunctionSnapshotContext context) {}
}
