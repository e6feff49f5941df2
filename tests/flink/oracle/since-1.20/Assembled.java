import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.PackagedProgramUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** What assembled programs are compared with. */
final class Assembled {

  /** Compiles `sources` into `folder` with `jars`, far faster than Maven would, and gives the program's IDs. */
  static Map<String, Object> ids(JsonNode question) throws Exception {
    Path classes = Files.createDirectories(Path.of(question.get("folder").asText()));
    List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
    String classPath = System.getProperty("java.class.path");
    for (JsonNode jar : question.get("jars")) {
      urls.add(Path.of(jar.asText()).toUri().toURL());
      classPath += File.pathSeparator + jar.asText();
    }
    var args = new ArrayList<>(
      List.of("-proc:none", "-encoding", "UTF-8", "-cp", classPath, "-d", classes.toString())
    );
    question.get("sources").forEach(source -> args.add(source.asText()));
    var errors = new ByteArrayOutputStream();
    if (ToolProvider.getSystemJavaCompiler().run(null, null, errors, args.toArray(String[]::new)) != 0) {
      throw new Exception(errors.toString());
    }
    var program = PackagedProgram.newBuilder()
      .setUserClassPaths(urls)
      .setEntryPointClassName("pipeline.Main");
    return Jars.idsIn(PackagedProgramUtils.createJobGraph(program.build(), new Configuration(), 7, true));
  }

  /** The rows that Flink SQL gives for `query`, after `table` was created. */
  static List<List<Object>> sql(JsonNode question) throws Exception {
    TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    tables.getConfig().set("parallelism.default", "1");
    tables.executeSql(question.get("table").asText());
    List<List<Object>> rows = new ArrayList<>();
    try (var results = tables.executeSql(question.get("query").asText()).collect()) {
      results.forEachRemaining(row -> {
        List<Object> values = new ArrayList<>();
        for (int index = 0; index < row.getArity(); index++) {
          values.add(row.getField(index));
        }
        rows.add(values);
      });
    }
    return rows;
  }
}
