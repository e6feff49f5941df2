import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.util.OutputTag;

/**
 * Makes the DataStream calls that a job document stands for. Node names must be unique, and a missing
 * `stateful` is false. The job's `meta.config` is Flink configuration, and a node's `meta` chooses a
 * function from {@link Traffic}.
 */
final class Program {

  private final StreamExecutionEnvironment env;
  private final Map<String, JsonNode> undeclared = new HashMap<>();
  private final Map<String, List<JsonNode>> inEdges = new HashMap<>();
  private final Map<String, SingleOutputStreamOperator<Long>> streams = new HashMap<>();

  static StreamGraph streamGraph(JsonNode job) throws Exception {
    return environment(job).getStreamGraph();
  }

  static StreamExecutionEnvironment environment(JsonNode job) throws Exception {
    return new Program(job).env;
  }

  static String name(JsonNode node) {
    return node.path("name").asText(node.get("id").asText());
  }

  private Program(JsonNode job) throws Exception {
    var config = new Configuration();
    config.setString(
      "pipeline.operator-chaining.chain-operators-with-different-max-parallelism",
      job.path("chainAcrossMaxParallelism").asText("true")
    );
    config.setString("execution.checkpointing.interval", "1000 h");
    config.setString("restart-strategy", "none");
    config.setString("restart-strategy.type", "none");
    job
      .path("meta")
      .path("config")
      .fields()
      .forEachRemaining(entry -> config.setString(entry.getKey(), entry.getValue().asText()));
    env = new StreamExecutionEnvironment(config);
    env.setParallelism(job.path("parallelism").asInt(1));
    if (job.has("maxParallelism")) {
      env.setMaxParallelism(job.get("maxParallelism").asInt());
    }
    if (!job.path("chaining").asBoolean(true)) {
      env.disableOperatorChaining();
    }
    for (JsonNode node : job.get("nodes")) {
      undeclared.put(node.get("id").asText(), node);
      inEdges.put(node.get("id").asText(), new ArrayList<>());
    }
    job.get("edges").forEach(edge -> inEdges.get(edge.get("to").asText()).add(edge));
    for (JsonNode node : declarationOrder(job)) {
      declare(node.get("id").asText());
    }
  }

  private List<JsonNode> declarationOrder(JsonNode job) {
    List<JsonNode> nodes = new ArrayList<>();
    job.get("nodes").forEach(nodes::add);
    if (job.path("order").asText("declared").equals("levels")) {
      Map<String, Integer> levels = new HashMap<>();
      nodes.sort(Comparator.comparingInt(node -> level(node.get("id").asText(), levels)));
    }
    return nodes;
  }

  private int level(String id, Map<String, Integer> known) {
    if (!known.containsKey(id)) {
      int level = 0;
      for (JsonNode edge : inEdges.get(id)) {
        level = Math.max(level, level(edge.get("from").asText(), known) + 1);
      }
      known.put(id, level);
    }
    return known.get(id);
  }

  /** A node's inputs that are not declared yet are declared on the way, by input(). */
  private void declare(String id) throws Exception {
    JsonNode node = undeclared.remove(id);
    if (node == null) {
      return;
    }
    String kind = node.get("kind").asText();
    boolean stateful = node.path("stateful").asBoolean(false);
    JsonNode probe = node.get("meta");
    Object declared = switch (kind) {
      case "source" -> env.fromSource(
        new IdleSource(id),
        WatermarkStrategy.noWatermarks(),
        name(node),
        Types.LONG
      );
      case "legacySource" -> env.addSource(
        probe != null
          ? Traffic.source(id, probe)
          : stateful
            ? new Probes.StatefulSource(id)
            : new Probes.Source(),
        Types.LONG
      );
      case "operator" -> input(id, 1).map(
        probe != null
          ? Traffic.operator(id, probe)
          : stateful
            ? new Probes.Stateful(id)
            : new Probes.Stateless(),
        Types.LONG
      );
      case "twoInput" -> input(id, 1)
        .connect(input(id, 2))
        .map(stateful ? new Probes.Stateful(id) : new Probes.Stateless(), Types.LONG);
      case "async" -> AsyncDataStream.unorderedWait(
        input(id, 1),
        new Probes.Stateless(),
        1,
        TimeUnit.MINUTES
      );
      case "legacySink" -> input(id, 1).addSink(stateful ? new Probes.Stateful(id) : new Probes.Stateless());
      case "sink", "committingSink" -> Sinks.sinkTo(input(id, 1), node);
      default -> throw new AssertionError("the oracle has no kind " + kind);
    };
    configure(declared, node);
    if (declared instanceof SingleOutputStreamOperator) {
      @SuppressWarnings("unchecked")
      var stream = (SingleOutputStreamOperator<Long>) declared;
      streams.put(id, stream);
    }
  }

  /** Streams and sinks have the same setters but share no interface. */
  private static void configure(Object declared, JsonNode node) throws Exception {
    Class<?> type = declared.getClass();
    type.getMethod("name", String.class).invoke(declared, name(node));
    for (String setter : List.of("uid", "slotSharingGroup")) {
      if (node.has(setter)) {
        type.getMethod(setter, String.class).invoke(declared, node.get(setter).asText());
      }
    }
    if (node.has("uidHash") && !List.of("sink", "committingSink").contains(node.get("kind").asText())) {
      type.getMethod("setUidHash", String.class).invoke(declared, node.get("uidHash").asText());
    }
    if (node.has("parallelism")) {
      type.getMethod("setParallelism", int.class).invoke(declared, node.get("parallelism").asInt());
    }
    var transformation = transformation(declared);
    if (node.has("maxParallelism")) {
      transformation.setMaxParallelism(node.get("maxParallelism").asInt());
    }
    if (node.has("chain")) {
      boolean never = node.get("chain").asText().equals("never");
      transformation.setChainingStrategy(never ? ChainingStrategy.NEVER : ChainingStrategy.HEAD);
    }
  }

  /** Before Flink 1.15, a sinkTo sink refuses getTransformation(). */
  private static PhysicalTransformation<?> transformation(Object declared) throws Exception {
    if (declared instanceof DataStream<?> stream) {
      return (PhysicalTransformation<?>) stream.getTransformation();
    }
    var field = declared.getClass().getDeclaredField("transformation");
    field.setAccessible(true);
    return (PhysicalTransformation<?>) field.get(declared);
  }

  /** Several edges into one input are a union, in the order listed. */
  @SuppressWarnings("unchecked")
  private DataStream<Long> input(String id, int number) throws Exception {
    List<JsonNode> edges = inEdges
      .get(id)
      .stream()
      .filter(e -> e.path("input").asInt(1) == number)
      .toList();
    boolean keyed = edges.stream().allMatch(e -> e.path("partitioning").asText().equals("hash"));
    DataStream<Long> union = null;
    for (JsonNode edge : edges) {
      declare(edge.get("from").asText());
      SingleOutputStreamOperator<Long> upstream = streams.get(edge.get("from").asText());
      DataStream<Long> stream = edge.has("sideOutput")
        ? upstream.getSideOutput(new OutputTag<>(edge.get("sideOutput").asText(), Types.LONG))
        : upstream;
      stream = keyed ? stream : partitioned(stream, edge.path("partitioning").asText("auto"));
      union = union == null ? stream : union.union(stream);
    }
    return keyed ? partitioned(union, "hash") : union;
  }

  private static DataStream<Long> partitioned(DataStream<Long> stream, String partitioning) {
    return switch (partitioning) {
      case "auto" -> stream;
      case "forward" -> stream.forward();
      case "hash" -> stream.keyBy(value -> value, Types.LONG);
      case "rebalance" -> stream.rebalance();
      case "rescale" -> stream.rescale();
      case "shuffle" -> stream.shuffle();
      case "broadcast" -> stream.broadcast();
      case "global" -> stream.global();
      case "custom" -> stream.partitionCustom(new Probes.Stateless(), new Probes.Stateless());
      default -> throw new AssertionError("unknown partitioning " + partitioning);
    };
  }
}
