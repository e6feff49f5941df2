package library;

import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.async.AsyncFunction;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.co.CoFlatMapFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

/** A user's library of functions on rows. */
public final class Functions {

  public static final class Merge implements CoFlatMapFunction<Row, Row, Row> {

    @Override
    public void flatMap1(Row in, Collector<Row> out) {
      out.collect(text("visit"));
    }

    @Override
    public void flatMap2(Row in, Collector<Row> out) {
      out.collect(text("signup " + in.getField("user")));
    }
  }

  public static final class Shout implements AsyncFunction<Row, Row> {

    @Override
    public void asyncInvoke(Row in, ResultFuture<Row> result) {
      result.complete(List.of(text(in.<String>getFieldAs("text").toUpperCase())));
    }
  }

  /** Needs its life cycle, and keyed state. */
  public static final class Number extends RichFlatMapFunction<Row, Row> {

    private transient ValueState<Integer> seen;

    @Override
    public void open(OpenContext context) {
      seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Integer.class));
    }

    @Override
    public void flatMap(Row in, Collector<Row> out) throws Exception {
      seen.update(seen.value() == null ? 1 : seen.value() + 1);
      out.collect(text(in.getField("text") + " #" + seen.value()));
    }
  }

  private static Row text(String text) {
    Row row = Row.withNames();
    row.setField("text", text);
    return row;
  }
}
