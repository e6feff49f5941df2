import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Sinks that discard, built by proxy because the sinkTo interfaces differ in almost every release. */
final class Sinks {

  private static final String V1 = "org.apache.flink.api.connector.sink.";
  private static final String V2 = "org.apache.flink.api.connector.sink2.";
  private static final String TOPOLOGY = "org.apache.flink.streaming.api.connector.sink2.";

  static Object sinkTo(DataStream<Long> input, JsonNode node) throws Exception {
    boolean committing = node.get("kind").asText().equals("committingSink");
    List<Class<?>> sink = present(V2 + "Sink", V1 + "Sink");
    List<Class<?>> faces = new ArrayList<>(present("TypedSink", sink.get(0).getName()));
    if (committing) {
      faces.addAll(present(V2 + "SupportsCommitter", V2 + "TwoPhaseCommittingSink"));
    }
    boolean global = node.path("meta").has("globalCommitter");
    if (global) {
      faces.addAll(present(TOPOLOGY + "SupportsPostCommitTopology", TOPOLOGY + "WithPostCommitTopology"));
    }
    Object proxy = new Discard(committing, global).as(faces);
    if (!node.has("uidHash") && !node.has("committerUidHash")) {
      return DataStream.class.getMethod("sinkTo", sink.get(0)).invoke(input, proxy);
    }
    Class<?> hashes = Class.forName("org.apache.flink.streaming.api.datastream.CustomSinkOperatorUidHashes");
    Object builder = hashes.getMethod("builder").invoke(null);
    builder
      .getClass()
      .getMethod("setWriterUidHash", String.class)
      .invoke(builder, node.path("uidHash").textValue());
    builder
      .getClass()
      .getMethod("setCommitterUidHash", String.class)
      .invoke(builder, node.path("committerUidHash").textValue());
    return DataStream.class
      .getMethod("sinkTo", sink.get(0), hashes)
      .invoke(input, proxy, builder.getClass().getMethod("build").invoke(builder));
  }

  /** The first of the classes that this Flink has, or none. */
  private static List<Class<?>> present(String... names) {
    for (String name : names) {
      try {
        return List.of(Class.forName(name));
      } catch (ClassNotFoundException absent) {
        // Try the next, older, name.
      }
    }
    return List.of();
  }

  private record Discard(boolean committing, boolean global) implements InvocationHandler, Serializable {
    Object as(List<Class<?>> faces) {
      return Proxy.newProxyInstance(Sinks.class.getClassLoader(), faces.toArray(Class<?>[]::new), this);
    }

    public Object invoke(Object proxy, Method method, Object[] args) throws Exception {
      Object part = switch (method.getName()) {
        case "createWriter" -> as(
          present(
            V2 + "CommittingSinkWriter",
            V2 + "TwoPhaseCommittingSink$PrecommittingSinkWriter",
            V1 + "SinkWriter"
          )
        );
        case "createCommitter" -> committing ? as(present(V2 + "Committer", V1 + "Committer")) : null;
        case "getCommittableSerializer" -> committing ? new IdleSource.Text() : null;
        case "createGlobalCommitter" -> global ? as(present(V1 + "GlobalCommitter")) : null;
        case "getGlobalCommittableSerializer" -> global ? new IdleSource.Text() : null;
        case "addPostCommitTopology" -> addGlobalCommitter(args[0]);
        case "hashCode" -> System.identityHashCode(proxy);
        case "equals" -> proxy == args[0];
        case "toString" -> "discard";
        default -> method.getReturnType().isAssignableFrom(List.class) ? List.of() : null;
      };
      return method.getReturnType() == Optional.class ? Optional.ofNullable(part) : part;
    }

    private Object addGlobalCommitter(Object committables) throws Exception {
      Class<?> supplier = Class.forName("org.apache.flink.util.function.SerializableSupplier");
      Object unused = as(List.of(supplier));
      return Class.forName(TOPOLOGY + "StandardSinkTopologies")
        .getMethod("addGlobalCommitter", DataStream.class, supplier, supplier)
        .invoke(null, committables, unused, unused);
    }
  }
}
