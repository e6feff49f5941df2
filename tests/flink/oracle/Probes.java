import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.Partitioner;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.async.AsyncFunction;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.streaming.api.functions.sink.SinkFunction;
import org.apache.flink.streaming.api.functions.source.ParallelSourceFunction;

/** User functions whose only state is their node's id, so a restore shows whose state each one got. */
final class Probes {

  /** Node id to the ids found in the state it started with. */
  static final Map<String, Set<String>> RECEIVED = new ConcurrentHashMap<>();

  static Set<String> receivedBy(String node) {
    return RECEIVED.computeIfAbsent(node, key -> ConcurrentHashMap.newKeySet());
  }

  private static void exchange(String node, FunctionInitializationContext context) throws Exception {
    ListState<String> state = context
      .getOperatorStateStore()
      .getUnionListState(new ListStateDescriptor<>("owner", Types.STRING));
    state.get().forEach(receivedBy(node)::add);
    state.update(List.of(node));
  }

  public static class Stateless
    implements
      MapFunction<Long, Long>,
      CoMapFunction<Long, Long, Long>,
      AsyncFunction<Long, Long>,
      SinkFunction<Long>,
      Partitioner<Long>,
      KeySelector<Long, Long>
  {

    public Long map(Long value) {
      return value;
    }

    public Long map1(Long value) {
      return value;
    }

    public Long map2(Long value) {
      return value;
    }

    public Long getKey(Long value) {
      return value;
    }

    public int partition(Long key, int partitions) {
      return 0;
    }

    public void asyncInvoke(Long value, ResultFuture<Long> result) {
      result.complete(List.of(value));
    }
  }

  public static class Stateful extends Stateless implements CheckpointedFunction {

    private final String node;

    Stateful(String node) {
      this.node = node;
    }

    public void snapshotState(FunctionSnapshotContext context) {}

    public void initializeState(FunctionInitializationContext context) throws Exception {
      exchange(node, context);
    }
  }

  public static class Source implements ParallelSourceFunction<Long> {

    private volatile boolean cancelled;

    public void cancel() {
      cancelled = true;
    }

    public void run(SourceContext<Long> context) throws InterruptedException {
      while (!cancelled) {
        Thread.sleep(20);
      }
    }
  }

  public static class StatefulSource extends Source implements CheckpointedFunction {

    private final String node;

    StatefulSource(String node) {
      this.node = node;
    }

    public void snapshotState(FunctionSnapshotContext context) {}

    public void initializeState(FunctionInitializationContext context) throws Exception {
      exchange(node, context);
    }
  }
}
