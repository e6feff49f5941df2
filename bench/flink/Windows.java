import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.util.Collector;

/**
 * Filter, keyBy and window aggregate: `assembled`, `by-hand` or `sql`, then the number of records and of users.
 * Runs the job once to warm up, and prints the milliseconds of a second run.
 */
public final class Windows {

  public static final class Order {

    public String user;
    public long amount;
    public Instant at;
  }

  public static final class Total {

    public String user;
    public long start;
    public long end;
    public long orders;
    public long amount;
  }

  public static void main(String[] args) throws Exception {
    long start = 0;
    for (int run = 0; run < 2; run++) {
      start = System.nanoTime();
      switch (args[0]) {
        case "assembled" -> Class.forName("pipeline.Main")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
        case "by-hand" -> byHand(orders(Long.parseLong(args[1]), Long.parseLong(args[2])));
        default -> sql(orders(Long.parseLong(args[1]), Long.parseLong(args[2])));
      }
    }
    System.out.println((System.nanoTime() - start) / 1e6);
    System.exit(0);
  }

  /** The records, and the settings, of the assembled job. */
  private static DataStream<Order> orders(long count, long users) {
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.setParallelism(1).enableCheckpointing(10_000).getConfig().enableObjectReuse();
    var source = new DataGeneratorSource<>(
      n -> {
        var order = new Order();
        order.user = "user-" + ((n * 7919) % users);
        order.amount = n % 997;
        order.at = Instant.ofEpochMilli(n / 100);
        return order;
      },
      count,
      Types.POJO(Order.class)
    );
    var time = WatermarkStrategy.<Order>forMonotonousTimestamps().withTimestampAssigner((order, unused) ->
      order.at.toEpochMilli()
    );
    return env.fromSource(source, time, "orders");
  }

  private static void byHand(DataStream<Order> orders) throws Exception {
    orders
      .filter(order -> order.amount >= 200)
      .keyBy(order -> order.user, Types.STRING)
      .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
      .aggregate(new Sum(), new Label())
      .sinkTo(new DiscardingSink<>());
    orders.getExecutionEnvironment().execute();
  }

  private static void sql(DataStream<Order> orders) throws Exception {
    var tables = StreamTableEnvironment.create(orders.getExecutionEnvironment());
    var schema = Schema.newBuilder()
      .columnByMetadata("rowtime", DataTypes.TIMESTAMP_LTZ(3))
      .watermark("rowtime", "SOURCE_WATERMARK()");
    tables.createTemporaryView("orders", orders, schema.build());
    tables.executeSql(
      "CREATE TABLE totals (u STRING, s TIMESTAMP(3), e TIMESTAMP(3), n BIGINT, a BIGINT) WITH ('connector' = 'blackhole')"
    );
    tables
      .executeSql(
        """
        INSERT INTO totals SELECT `user`, window_start, window_end, COUNT(*), SUM(amount)
        FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(rowtime), INTERVAL '10' SECOND))
        WHERE amount >= 200 GROUP BY `user`, window_start, window_end
        """
      )
      .await();
  }

  private static final class Sum implements AggregateFunction<Order, Total, Total> {

    @Override
    public Total createAccumulator() {
      return new Total();
    }

    @Override
    public Total add(Order order, Total total) {
      total.orders++;
      total.amount += order.amount;
      return total;
    }

    @Override
    public Total merge(Total total, Total other) {
      total.orders += other.orders;
      total.amount += other.amount;
      return total;
    }

    @Override
    public Total getResult(Total total) {
      return total;
    }
  }

  private static final class Label implements WindowFunction<Total, Total, String, TimeWindow> {

    @Override
    public void apply(String user, TimeWindow window, Iterable<Total> totals, Collector<Total> out) {
      Total total = totals.iterator().next();
      total.user = user;
      total.start = window.getStart();
      total.end = window.getEnd();
      out.collect(total);
    }
  }
}
