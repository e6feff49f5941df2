import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.executiongraph.ExecutionGraph;
import org.apache.flink.runtime.executiongraph.ExecutionJobVertex;
import org.apache.flink.runtime.executiongraph.ExecutionVertex;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** The ExecutionGraph that a cluster's scheduler holds for a job document. */
final class Executions {

  /** Runs the job, so the slots are those that its subtasks really got. */
  static JsonNode running(JsonNode job) throws Exception {
    JobID id = Cluster.shared().start(Program.streamGraph(job).getJobGraph());
    ExecutionGraph graph = find(id);
    Set<Object> slots = new HashSet<>();
    graph
      .getAllExecutionVertices()
      .forEach(subtask -> slots.add(subtask.getCurrentAssignedResource().getAllocationId()));
    ObjectNode answer = describe(graph).put("slotCount", slots.size());
    Cluster.shared().cancel(id);
    return answer;
  }

  /** For a job that is too wide for the cluster, and so waits for slots. */
  static JsonNode waiting(JsonNode job) throws Exception {
    Cluster cluster = Cluster.shared();
    JobGraph graph = Program.streamGraph(job).getJobGraph();
    JobID id = cluster.flink.submitJob(graph).get().getJobID();
    cluster.await(id, () -> !cluster.states(id).isEmpty());
    ObjectNode answer = describe(find(id));
    cluster.cancel(id);
    return answer;
  }

  private static ObjectNode describe(ExecutionGraph graph) {
    Map<Object, Integer> regions = new HashMap<>();
    int regionCount = 0;
    for (var region : graph.getSchedulingTopology().getAllPipelinedRegions()) {
      for (var subtask : region.getVertices()) {
        regions.put(subtask.getId(), regionCount);
      }
      regionCount++;
    }
    ObjectNode answer = Oracle.JSON.createObjectNode()
      .put("subtaskCount", regions.size())
      .put("regionCount", regionCount);
    ObjectNode vertices = answer.putObject("vertices");
    for (ExecutionJobVertex vertex : graph.getVerticesTopologically()) {
      int max = vertex.getMaxParallelism();
      var subtasks = vertices
        .putObject(vertex.getJobVertexId().toString())
        .put("maxParallelism", max)
        .putArray("subtasks");
      for (ExecutionVertex subtask : vertex.getTaskVertices()) {
        var groups = KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(
          max,
          vertex.getParallelism(),
          subtask.getParallelSubtaskIndex()
        );
        ObjectNode described = subtasks.addObject().put("region", regions.get(subtask.getID()));
        described.putArray("keyGroups").add(groups.getStartKeyGroup()).add(groups.getEndKeyGroup());
        var reads = described.putArray("reads");
        for (var input : subtask.getAllConsumedPartitionGroups()) {
          var producer = graph
            .getAllIntermediateResults()
            .get(input.iterator().next().getIntermediateDataSetID())
            .getProducer();
          TreeSet<Integer> upstream = new TreeSet<>();
          input.forEach(partition -> upstream.add(partition.getPartitionNumber()));
          if (upstream.size() != upstream.last() - upstream.first() + 1) {
            throw new AssertionError("a subtask reads no range: " + upstream);
          }
          reads.add("%s[%d..%d]".formatted(producer.getJobVertexId(), upstream.first(), upstream.last()));
        }
      }
    }
    return answer;
  }

  /**
   * A cluster hands out only a summary of the graph, and the private way to the real one differs from release
   * to release. So this follows every reference from the cluster until it gets there.
   */
  private static ExecutionGraph find(JobID job) throws Exception {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    var pending = new ArrayDeque<Object>(List.of(Cluster.shared().flink));
    while (!pending.isEmpty()) {
      Object object = pending.poll();
      if (object instanceof ExecutionGraph graph && graph.getJobID().equals(job)) {
        return graph;
      }
      references(object)
        .stream()
        .filter(next -> next != null && seen.add(next))
        .forEach(pending::add);
    }
    throw new AssertionError("the cluster holds no ExecutionGraph of the job");
  }

  private static List<Object> references(Object object) throws Exception {
    if (object instanceof Object[] array) {
      return Arrays.asList(array);
    }
    List<Object> found = new ArrayList<>();
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : fields(type)) {
        if (
          !Modifier.isStatic(field.getModifiers()) &&
          !field.getType().isPrimitive() &&
          field.trySetAccessible()
        ) {
          found.add(field.get(object));
        }
      }
    }
    return found;
  }

  private static Field[] fields(Class<?> type) {
    try {
      return type.getDeclaredFields();
    } catch (NoClassDefFoundError optionalDependency) {
      return new Field[0];
    }
  }
}
