import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.checkpoint.MasterTriggerRestoreHook;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.checkpoint.WithMasterCheckpointHook;
import org.apache.flink.streaming.api.functions.source.SourceFunction;

/** User functions for the nodes whose `meta.probe` asks for records, keyed state or a master hook. */
final class Traffic {

  /** The sources that have yet to emit their records. */
  static final Set<String> EMITTING = ConcurrentHashMap.newKeySet();

  /** Node id to what it counted: records, or if it is keyed those whose key had state. */
  static final Map<String, Integer> COUNTS = new ConcurrentHashMap<>();

  static SourceFunction<Long> source(String node, JsonNode meta) {
    return switch (meta.get("probe").asText()) {
      case "emitting" -> new Emitting(node, meta.get("records").asInt());
      case "finishing" -> new Finishing();
      case "hooked" -> new Hooked(meta.get("hook").asText());
      default -> throw new AssertionError("unknown probe " + meta);
    };
  }

  static RichMapFunction<Long, Long> operator(String node, JsonNode meta) {
    COUNTS.put(node, 0);
    return switch (meta.get("probe").asText()) {
      case "keyed" -> new Keyed(node);
      case "counting" -> new Counting(node);
      default -> throw new AssertionError("unknown probe " + meta);
    };
  }

  /** Emits 0, 1, 2 … on each start, and then idles. */
  private static final class Emitting extends Probes.Source {

    private final String node;
    private final int records;

    Emitting(String node, int records) {
      this.node = node;
      this.records = records;
      EMITTING.add(node);
    }

    public void run(SourceContext<Long> context) throws InterruptedException {
      // Lets the consumers connect first.
      Thread.sleep(100);
      for (long record = 0; record < records; record++) {
        context.collect(record);
      }
      EMITTING.remove(node);
      super.run(context);
    }
  }

  private static final class Finishing extends Probes.Source {

    public void run(SourceContext<Long> context) {}
  }

  /** Its hook's state is the hook's identifier. */
  private static final class Hooked extends Probes.Source implements WithMasterCheckpointHook<String> {

    private final String hook;

    Hooked(String hook) {
      this.hook = hook;
    }

    public MasterTriggerRestoreHook<String> createMasterTriggerRestoreHook() {
      var received = Probes.receivedBy(hook);
      return new MasterTriggerRestoreHook<>() {
        public String getIdentifier() {
          return hook;
        }

        public CompletableFuture<String> triggerCheckpoint(long checkpoint, long time, Executor executor) {
          return CompletableFuture.completedFuture(hook);
        }

        public void restoreCheckpoint(long checkpoint, String state) {
          if (state != null) {
            received.add(state);
          }
        }

        public SimpleVersionedSerializer<String> createCheckpointDataSerializer() {
          return new IdleSource.Text();
        }
      };
    }
  }

  private static final class Keyed extends RichMapFunction<Long, Long> {

    private final String node;

    Keyed(String node) {
      this.node = node;
    }

    public Long map(Long key) throws Exception {
      ValueState<Long> seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.LONG));
      COUNTS.merge(node, key.equals(seen.value()) ? 1 : 0, Integer::sum);
      seen.update(key);
      return key;
    }
  }

  private static final class Counting extends RichMapFunction<Long, Long> {

    private final String node;

    Counting(String node) {
      this.node = node;
    }

    public Long map(Long value) {
      COUNTS.merge(node, 1, Integer::sum);
      return value;
    }
  }
}
