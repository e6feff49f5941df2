import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.CustomSinkOperatorUidHashes;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;

/**
 * Reads numbers from the files in `args[0]`, and writes each to `args[1]` with its rank among those that have
 * the same last digit. With `args[2]`, each reader all but stops after that many, and no checkpoint is taken.
 */
public final class Ledger {

  public static void main(String[] args) throws Exception {
    var config = Configuration.fromMap(
      Map.of("state.backend.type", "rocksdb", "restart-strategy.type", "none")
    );
    var env = StreamExecutionEnvironment.getExecutionEnvironment(config);
    int limit = args.length > 2 ? Integer.parseInt(args[2]) : Integer.MAX_VALUE;
    env.enableCheckpointing(args.length > 2 ? Integer.MAX_VALUE : 200);
    env.getCheckpointConfig().setMinPauseBetweenCheckpoints(env.getCheckpointInterval());
    var source = FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path(args[0])).build();
    var sink = FileSink.forRowFormat(new Path(args[1]), new SimpleStringEncoder<String>())
      .withRollingPolicy(OnCheckpointRollingPolicy.build())
      .build();
    env
      .fromSource(source, WatermarkStrategy.noWatermarks(), "numbers")
      .name("numbers")
      .map(new Brake(limit))
      .name("brake")
      .keyBy(number -> Long.parseLong(number) % 10, Types.LONG)
      .map(new Rank())
      .name("rank")
      .sinkTo(sink)
      .name("ledger");
    env.execute();
  }

  private static final class Brake extends RichMapFunction<String, String> {

    private int left;

    Brake(int limit) {
      left = limit;
    }

    public String map(String number) throws InterruptedException {
      if (--left < 0) {
        System.out.println("braking");
        Thread.sleep(200);
      }
      return number;
    }
  }

  private static final class Rank extends RichMapFunction<String, String> {

    public String map(String number) throws Exception {
      var rank = getRuntimeContext().getState(new ValueStateDescriptor<>("rank", Types.INT));
      if (!rank.getClass().getName().contains("RocksDB")) {
        throw new IllegalStateException("the state is a " + rank.getClass());
      }
      rank.update(rank.value() == null ? 1 : rank.value() + 1);
      return number + " " + rank.value();
    }
  }
}
