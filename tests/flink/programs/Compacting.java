import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.sink.compactor.ConcatFileCompactor;
import org.apache.flink.connector.file.sink.compactor.FileCompactStrategy;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** FileSinks that compact, that once did, and that never did, with a sibling declared between them. */
public final class Compacting {

  public static void main(String[] args) throws Exception {
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.enableCheckpointing(60_000);
    var numbers = env.fromSequence(0, 9);
    var strategy = FileCompactStrategy.Builder.newBuilder().enableCompactionOnCheckpoint(1).build();
    numbers
      .sinkTo(files(args[0]).enableCompact(strategy, new ConcatFileCompactor()).build())
      .name("merged")
      .uid("merged");
    numbers
      .map(number -> -number)
      .name("negate")
      .sinkTo(files(args[0]).build())
      .name("plain");
    numbers.sinkTo(files(args[0]).disableCompact().build()).name("formerly").uid("formerly");
    env.execute("compacting");
  }

  private static FileSink.DefaultRowFormatBuilder<Long> files(String folder) {
    return FileSink.forRowFormat(new Path(folder), new SimpleStringEncoder<Long>());
  }
}
