import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.async.AsyncFunction;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.streaming.api.functions.source.SourceFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** A DataStream job with all that a plan hides. Its argument is the uid of its total. */
public final class Hinted {

  private static final OutputTag<Long> ODD = new OutputTag<>("odd", Types.LONG);

  public static void main(String[] args) throws Exception {
    System.out.println("a program may print");
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    var orders = env
      .fromSource(new NumberSequenceSource(0, 9), WatermarkStrategy.noWatermarks(), "orders")
      .uid("größe 订单")
      .process(new Split())
      .name("split");
    orders.getSideOutput(ODD).print().name("odd").disableChaining();
    AsyncFunction<Long, Long> lookUp = (rate, result) -> result.complete(List.of(rate));
    var rates = AsyncDataStream.unorderedWait(
      env.addSource(new Rates()).name("rates"),
      lookUp,
      1,
      TimeUnit.SECONDS
    )
      .returns(Types.LONG)
      .name("look up")
      .setParallelism(1);
    orders
      .filter(order -> order > 0)
      .name("valid")
      .startNewChain()
      .connect(rates.broadcast())
      .map(new Either())
      .name("convert")
      .slotSharingGroup("heavy")
      .keyBy(order -> order % 2, Types.LONG)
      .reduce(Long::sum)
      .name("total")
      .uid(args[0])
      .setMaxParallelism(720)
      .map(total -> total)
      .name("format")
      .setUidHash("0123456789abcdef0123456789abcdef")
      .print()
      .name("out");
    env.execute("hinted");
  }

  private static final class Split extends ProcessFunction<Long, Long> {

    public void processElement(Long order, Context context, Collector<Long> out) {
      context.output(ODD, order);
    }
  }

  private static final class Rates implements SourceFunction<Long> {

    public void run(SourceContext<Long> context) {}

    public void cancel() {}
  }

  private static final class Either implements CoMapFunction<Long, Long, Long> {

    public Long map1(Long order) {
      return order;
    }

    public Long map2(Long rate) {
      return rate;
    }
  }
}
