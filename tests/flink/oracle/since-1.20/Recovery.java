import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.shaded.zookeeper3.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.flink.shaded.zookeeper3.org.apache.zookeeper.server.ZooKeeperServer;

/** Starts jobs from checkpoints: by their path, or by recovery from a real high-availability store. */
final class Recovery {

  /**
   * Runs `job`, and answers with the path of a copy in `folder` of a checkpoint that has all records in flight.
   * A consumer that connects late takes what is there although nothing is flushed, so the job may run again.
   */
  static JsonNode checkpoint(JsonNode question) throws Exception {
    Cluster cluster = Cluster.shared();
    for (int attempt = 0; attempt < 20; attempt++) {
      JobID job = Restore.runUntilIdle(cluster, question.get("job"));
      Path checkpoint = copyOfCheckpoint(cluster, job, Restore.folder(question));
      boolean noneArrived = Traffic.COUNTS.values()
        .stream()
        .allMatch(count -> count == 0);
      cluster.cancel(job);
      if (noneArrived) {
        return Oracle.JSON.createObjectNode().put("path", checkpoint.toString());
      }
    }
    throw new AssertionError("the records do not stay in flight");
  }

  /**
   * A `last-state` upgrade, as the Kubernetes operator does it: the cluster that runs `before` goes away, its
   * checkpoint stays in the store, and a new cluster is given `job` under the same job ID.
   */
  static JsonNode upgrade(JsonNode question) throws Exception {
    Path folder = Files.createTempDirectory(Restore.folder(question), "recovery");
    ServerCnxnFactory zooKeeper = ServerCnxnFactory.createFactory(
      new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0),
      0
    );
    zooKeeper.startup(new ZooKeeperServer(folder.toFile(), folder.toFile(), 30_000));
    try {
      Cluster old = new Cluster(highAvailability(zooKeeper, folder));
      // A job that fails for good as its cluster goes away would take its checkpoint out of the store.
      ObjectNode before = question.get("before").deepCopy();
      before
        .withObject("/meta/config")
        .put("restart-strategy.type", "fixed-delay")
        .put("restart-strategy.fixed-delay.delay", "1 h");
      JobID job = Restore.runUntilIdle(old, before);
      Path checkpoint = copyOfCheckpoint(old, job, folder);
      old.flink.terminateTaskManager(0).get();
      while (!old.states(job).stream().allMatch(ExecutionState::isTerminal)) {
        Thread.sleep(10);
      }
      old.flink.closeAsyncWithoutCleaningHighAvailabilityData().get();

      JobGraph graph = Restore.graph(question);
      graph.setJobID(job);
      Configuration config = highAvailability(zooKeeper, folder);
      config.setString(
        "execution.state-recovery.ignore-unclaimed-state",
        question.path("allowNonRestoredState").asText("false")
      );
      Cluster next = new Cluster(config);
      ObjectNode outcome = (ObjectNode) Restore.outcome(next, graph, folder);
      next.flink.close();
      return outcome.put("path", checkpoint.toString());
    } finally {
      zooKeeper.shutdown();
    }
  }

  /** Each cluster keeps its job graphs in a place of its own, so it does not recover the old one. */
  private static Configuration highAvailability(ServerCnxnFactory zooKeeper, Path folder) {
    String graphs = "/" + UUID.randomUUID();
    return Configuration.fromMap(
      Map.of(
        "high-availability.type",
        "zookeeper",
        "high-availability.storageDir",
        folder.toUri().toString(),
        "high-availability.zookeeper.quorum",
        "127.0.0.1:" + zooKeeper.getLocalPort(),
        "high-availability.zookeeper.path.jobgraphs",
        graphs,
        "high-availability.zookeeper.path.execution-plans",
        graphs
      )
    );
  }

  /** The probes' state is small enough to be inline, so `_metadata` is the whole checkpoint. */
  private static Path copyOfCheckpoint(Cluster cluster, JobID job, Path folder) throws Exception {
    Path checkpoint = Path.of(URI.create((String) cluster.checkpoint(job).get()));
    Path copy = Files.createTempDirectory(folder, "checkpoint");
    Files.copy(checkpoint.resolve("_metadata"), copy.resolve("_metadata"));
    return copy;
  }
}
