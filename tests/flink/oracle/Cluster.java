import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** An embedded Flink cluster, bound to localhost. */
final class Cluster {

  /** Only a hang takes this long, however busy the machine is. */
  private static final long PATIENCE_MINUTES = 5;

  private static Cluster shared;

  final MiniCluster flink;

  static Cluster shared() throws Exception {
    if (shared == null) {
      shared = new Cluster(new Configuration());
    }
    return shared;
  }

  Cluster(Configuration config) throws Exception {
    for (String key : List.of(
      "rest.bind-address",
      "rest.address",
      "jobmanager.bind-host",
      "jobmanager.rpc.address",
      "taskmanager.bind-host",
      "taskmanager.host"
    )) {
      config.setString(key, "localhost");
    }
    for (String key : List.of("akka.ask.timeout", "pekko.ask.timeout", "heartbeat.timeout")) {
      config.setString(key, String.valueOf(TimeUnit.MINUTES.toMillis(PATIENCE_MINUTES)));
    }
    config.setString("rest.bind-port", "0");
    config.setString("taskmanager.memory.network.min", "512m");
    config.setString("taskmanager.memory.network.max", "512m");
    flink = new MiniCluster(
      new MiniClusterConfiguration.Builder()
        .setConfiguration(config)
        .setNumTaskManagers(1)
        .setNumSlotsPerTaskManager(256)
        .build()
    );
    flink.start();
  }

  /** Returns once every subtask runs or has finished, and throws what made the job fail. */
  JobID start(JobGraph graph) throws Exception {
    JobID job = graph.getJobID();
    flink.submitJob(graph).get();
    await(job, () -> {
      var states = states(job);
      return (
        !states.isEmpty() && List.of(ExecutionState.RUNNING, ExecutionState.FINISHED).containsAll(states)
      );
    });
    return job;
  }

  /** The state of each of the job's subtasks. */
  List<ExecutionState> states(JobID job) throws Exception {
    List<ExecutionState> states = new ArrayList<>();
    flink
      .getExecutionGraph(job)
      .get()
      .getAllExecutionVertices()
      .forEach(subtask -> states.add(subtask.getExecutionState()));
    return states;
  }

  /** Waits for the condition, and throws what made the job fail if that comes first. */
  void await(JobID job, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(PATIENCE_MINUTES);
    while (System.nanoTime() < deadline) {
      boolean holds = condition.call();
      AccessExecutionGraph graph = flink.getExecutionGraph(job).get();
      if (graph.getFailureInfo() != null) {
        throw new Exception(
          graph.getFailureInfo().getException().deserializeError(getClass().getClassLoader())
        );
      }
      if (holds) {
        return;
      }
      Thread.sleep(10);
    }
    throw new AssertionError("the job neither went on nor failed");
  }

  void cancel(JobID job) throws Exception {
    flink.cancelJob(job).get();
    flink.requestJobResult(job).get(PATIENCE_MINUTES, TimeUnit.MINUTES);
  }

  /** Takes a checkpoint, and gives its address. Flink 1.13 and 1.14 have no way to ask for one. */
  CompletableFuture<?> checkpoint(JobID job) throws Exception {
    return (CompletableFuture<?>) MiniCluster.class
      .getMethod("triggerCheckpoint", JobID.class)
      .invoke(flink, job);
  }

  /** Takes a canonical savepoint below `folder`. Flink 1.15 added a fourth parameter, the format. */
  Path savepoint(JobID job, Path folder) throws Exception {
    Method trigger = Arrays.stream(MiniCluster.class.getMethods())
      .filter(method -> method.getName().equals("triggerSavepoint"))
      .findFirst()
      .orElseThrow();
    Object[] args = Arrays.copyOf(
      new Object[] { job, folder.toUri().toString(), false },
      trigger.getParameterCount()
    );
    if (args.length > 3) {
      args[3] = trigger.getParameterTypes()[3].getField("CANONICAL").get(null);
    }
    Object address = ((CompletableFuture<?>) trigger.invoke(flink, args)).get(
      PATIENCE_MINUTES,
      TimeUnit.MINUTES
    );
    return Path.of(URI.create((String) address));
  }
}
