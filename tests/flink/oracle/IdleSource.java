import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.*;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A FLIP-27 source that emits nothing; its enumerator's state is its node's id. */
public final class IdleSource implements Source<Long, SourceSplit, String> {

  private final String node;

  IdleSource(String node) {
    this.node = node;
  }

  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  public SourceReader<Long, SourceSplit> createReader(SourceReaderContext context) {
    return new SourceReader<>() {
      private final CompletableFuture<Void> never = new CompletableFuture<>();

      public InputStatus pollNext(ReaderOutput<Long> output) {
        return InputStatus.NOTHING_AVAILABLE;
      }

      public List<SourceSplit> snapshotState(long checkpoint) {
        return List.of();
      }

      public CompletableFuture<Void> isAvailable() {
        return never;
      }

      public void start() {}

      public void addSplits(List<SourceSplit> splits) {}

      public void notifyNoMoreSplits() {}

      public void close() {}
    };
  }

  public SplitEnumerator<SourceSplit, String> createEnumerator(SplitEnumeratorContext<SourceSplit> context) {
    Probes.receivedBy(node);
    return new SplitEnumerator<>() {
      public String snapshotState(long checkpoint) {
        return node;
      }

      public void start() {}

      public void handleSplitRequest(int subtask, String host) {}

      public void addSplitsBack(List<SourceSplit> splits, int subtask) {}

      public void addReader(int subtask) {}

      public void close() {}
    };
  }

  public SplitEnumerator<SourceSplit, String> restoreEnumerator(
    SplitEnumeratorContext<SourceSplit> context,
    String owner
  ) {
    Probes.receivedBy(node).add(owner);
    return createEnumerator(context);
  }

  public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
    return new SimpleVersionedSerializer<>() {
      public int getVersion() {
        return 1;
      }

      public byte[] serialize(SourceSplit split) {
        return new byte[0];
      }

      public SourceSplit deserialize(int version, byte[] bytes) {
        return () -> "split";
      }
    };
  }

  public SimpleVersionedSerializer<String> getEnumeratorCheckpointSerializer() {
    return new Text();
  }

  static final class Text implements SimpleVersionedSerializer<String> {

    public int getVersion() {
      return 1;
    }

    public byte[] serialize(String text) {
      return text.getBytes(StandardCharsets.UTF_8);
    }

    public String deserialize(int version, byte[] bytes) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
  }
}
