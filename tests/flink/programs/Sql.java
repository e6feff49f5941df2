import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** Runs the SQL script that its argument names, whose statements have blank lines between them. */
public final class Sql {

  public static void main(String[] args) throws Exception {
    var tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    for (String statement : Files.readString(Path.of(args[0])).split("\n\n")) {
      tables.executeSql(statement);
    }
  }
}
