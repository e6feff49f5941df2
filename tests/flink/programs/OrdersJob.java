import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The job of docs/capture.md. */
public final class OrdersJob {

  public static void main(String[] args) throws Exception {
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    declare(env);
    env.execute("orders");
  }

  static void declare(StreamExecutionEnvironment env) {
    env
      .fromSequence(0, 9)
      .keyBy(order -> order % 2, Types.LONG)
      .reduce(Long::sum)
      .uid("totals")
      .print();
  }
}
