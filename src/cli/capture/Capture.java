package opid;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.plugin.PluginUtils;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;

/**
 * Writes down a job's StreamGraph and the IDs that Flink gives it, for flink-opid to read. It records facts
 * and draws no conclusions. It compiles on Java 8 and later, against Flink 1.13 and later.
 */
public final class Capture {

  private static final ObjectMapper JSON = new ObjectMapper();

  private Capture() {}

  /** Writes the job that has been declared on {@code env}, which no longer holds it afterwards. */
  public static void write(StreamExecutionEnvironment env, Path file) throws IOException {
    write(env.getStreamGraph(), file);
  }

  private static void write(StreamGraph graph, Path file) throws IOException {
    ObjectNode job = JSON.createObjectNode()
      .put("opidCapture", 1)
      .put("flink", EnvironmentInformation.getVersion())
      .put("name", graph.getJobName())
      .put("jobType", graph.getJobType().name())
      .put("parallelism", graph.getExecutionConfig().getParallelism())
      .put("chaining", graph.isChainingEnabled())
      .putPOJO(
        "chainAcrossMaxParallelism",
        call(graph, "isChainingOfOperatorsWithDifferentMaxParallelismEnabled")
      );
    ObjectNode operators = job.putObject("operators");
    for (StreamNode node : graph.getStreamNodes()) {
      describe(node, operators.putObject(String.valueOf(node.getId())));
    }
    for (JobVertex vertex : graph.getJobGraph().getVertices()) {
      new StreamConfig(vertex.getConfiguration())
        .getTransitiveChainedTaskConfigsWithSelf(Thread.currentThread().getContextClassLoader())
        .forEach((node, config) ->
          ((ObjectNode) operators.get(String.valueOf(node)))
            .put("id", config.getOperatorID().toString())
            .put("vertex", vertex.getID().toString())
        );
    }
    JSON.writeValue(file.toFile(), job);
  }

  private static void describe(StreamNode node, ObjectNode operator) {
    StreamOperatorFactory<?> factory = node.getOperatorFactory();
    Object instance = field(factory, "operator");
    Set<String> types = new TreeSet<>();
    for (Object part : new Object[] {
      factory,
      instance,
      field(instance, "userFunction"),
      field(factory, "sink"),
    }) {
      addFlinkTypes(part == null ? null : part.getClass(), types);
    }
    operator
      .put("name", node.getOperatorName())
      .putPOJO("description", call(node, "getOperatorDescription"))
      .put("uid", node.getTransformationUID())
      .put("uidHash", node.getUserHash())
      .put("parallelism", node.getParallelism())
      .putPOJO("maxParallelism", field(node, "maxParallelism"))
      .put("slotSharingGroup", node.getSlotSharingGroup())
      .putPOJO("chainingStrategy", factory == null ? null : factory.getChainingStrategy())
      .put("keyed", node.getStateKeySerializer() != null)
      .put("class", instance == null ? null : instance.getClass().getName())
      .putPOJO("types", types);
    ArrayNode inputs = operator.putArray("inputs");
    for (StreamEdge edge : node.getInEdges()) {
      inputs
        .addObject()
        .put("from", edge.getSourceId())
        .put("input", edge.getTypeNumber())
        .put("partitioner", String.valueOf(edge.getPartitioner()))
        .put("sideOutput", edge.getOutputTag() == null ? null : edge.getOutputTag().getId());
    }
    ArrayNode outputs = operator.putArray("outputs");
    node.getOutEdges().forEach(edge -> outputs.add(edge.getTargetId()));
  }

  /** The simple names of those of Flink's classes and interfaces that the type is or extends. */
  private static void addFlinkTypes(Class<?> type, Set<String> names) {
    if (type == null) {
      return;
    }
    if (type.getName().startsWith("org.apache.flink.")) {
      names.add(type.getName().replaceAll(".*[.$]", ""));
    }
    addFlinkTypes(type.getSuperclass(), names);
    for (Class<?> face : type.getInterfaces()) {
      addFlinkTypes(face, names);
    }
  }

  /** For a getter that some releases lack. Null there. */
  private static Object call(Object object, String getter) {
    try {
      return object.getClass().getMethod(getter).invoke(object);
    } catch (ReflectiveOperationException absent) {
      return null;
    }
  }

  /** For what has no public getter in some release. Null if the object has no such field. */
  private static Object field(Object object, String name) {
    for (
      Class<?> type = object == null ? null : object.getClass();
      type != null;
      type = type.getSuperclass()
    ) {
      try {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(object);
      } catch (ReflectiveOperationException absent) {
        // A superclass may have it.
      }
    }
    return null;
  }

  /** Runs a jar's main method as the request in the folder {@code args[0]} says, until it submits a job. */
  public static void main(String[] args) throws Exception {
    Path folder = Paths.get(args[0]);
    JsonNode request = JSON.readTree(folder.resolve("request.json").toFile());
    Configuration config = request.hasNonNull("confDir")
      ? GlobalConfiguration.loadConfiguration(request.get("confDir").asText())
      : new Configuration();
    request.get("settings").forEach(pair -> config.setString(pair.get(0).asText(), pair.get(1).asText()));
    config.setString("execution.target", "capture");
    FileSystem.initialize(config, PluginUtils.createPluginManagerFromRootFolder(config));

    List<URL> classPath = new ArrayList<>();
    for (JsonNode entry : request.get("classPath")) {
      classPath.add(new File(entry.asText()).toURI().toURL());
    }
    PackagedProgram program = PackagedProgram.newBuilder()
      .setJarFile(new File(request.get("jar").asText()))
      .setEntryPointClassName(request.get("class").textValue())
      .setArguments(JSON.convertValue(request.get("arguments"), String[].class))
      .setUserClassPaths(classPath)
      .setConfiguration(config)
      .build();

    Executor.file = folder.resolve("capture.json");
    ClassLoader loader = withOnlyOurExecutor(program.getUserCodeClassLoader(), folder);
    Thread.currentThread().setContextClassLoader(loader);
    Environment.install(config, loader);
    try {
      program.invokeInteractiveModeForExecution();
    } catch (Exception failure) {
      (failure.getCause() == null ? failure : failure.getCause()).printStackTrace();
      exit(1);
    }
    exit(0);
  }

  /**
   * Flink finds executors as services, and this loader shows it no other than ours. The folder is on the class
   * path, so any other loader shows it ours too, and between two that fit Flink refuses to submit.
   */
  private static ClassLoader withOnlyOurExecutor(ClassLoader parent, Path folder) throws IOException {
    String resource = "META-INF/services/" + PipelineExecutorFactory.class.getName();
    Path list = folder.resolve(resource);
    Files.createDirectories(list.getParent());
    URL services = Files.write(list, Collections.singleton(Executor.class.getName())).toUri().toURL();
    return new ClassLoader(parent) {
      @Override
      public Enumeration<URL> getResources(String name) throws IOException {
        return name.equals(resource)
          ? Collections.enumeration(Collections.singleton(services))
          : super.getResources(name);
      }
    };
  }

  /** Neither a catch block, a thread nor a shutdown hook of the program's gets to go on. */
  private static void exit(int status) {
    System.out.flush();
    Runtime.getRuntime().halt(status);
  }

  /** Makes {@code getExecutionEnvironment()} start from the cluster's configuration, as {@code flink run} does. */
  private static final class Environment extends StreamExecutionEnvironment {

    static void install(Configuration cluster, ClassLoader loader) {
      initializeContextEnvironment(own -> {
        Configuration merged = new Configuration(cluster);
        merged.addAll(own);
        return new StreamExecutionEnvironment(merged, loader);
      });
    }
  }

  /** Takes the place of every cluster. */
  public static final class Executor implements PipelineExecutorFactory {

    private static Path file;

    @Override
    public String getName() {
      return "capture";
    }

    @Override
    public boolean isCompatibleWith(Configuration config) {
      return true;
    }

    @Override
    public PipelineExecutor getExecutor(Configuration config) {
      return (pipeline, jobConfig, loader) -> {
        try {
          if (!(pipeline instanceof StreamGraph)) {
            throw new IllegalArgumentException("this is a DataSet program, which has no operator IDs");
          }
          write((StreamGraph) pipeline, file);
          exit(0);
        } catch (Throwable failure) {
          failure.printStackTrace();
          exit(1);
        }
        return null;
      };
    }
  }
}
