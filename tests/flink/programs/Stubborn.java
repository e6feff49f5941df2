import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Asks for an embedded cluster, in the runtime mode `args[1]`, and with a third argument under the JVM's own
 * class loader. If the job or anything after it runs, it leaves the file `args[0]`.
 */
public final class Stubborn {

  public static void main(String[] args) throws Exception {
    String trace = args[0];
    var settings = Map.of(
      "execution.target",
      "local",
      "execution.attached",
      "true",
      "execution.runtime-mode",
      args[1],
      "rest.bind-address",
      "localhost"
    );
    var env = new StreamExecutionEnvironment(Configuration.fromMap(settings)).setParallelism(3);
    env
      .fromSequence(0, 9)
      .map(number -> Files.writeString(Path.of(trace), "the job ran").toString())
      .print();
    var graph = env.getStreamGraph();
    if (args.length > 2) {
      Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
    }
    env.execute(graph);
    Files.writeString(Path.of(trace), "main went on");
  }
}
