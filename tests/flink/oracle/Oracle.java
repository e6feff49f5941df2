import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/**
 * Asks the Flink on the class path. A line such as `Ids.of {…}` calls that static method with the JSON
 * value, and is answered by one line: the result, or {"error"} with the message of what Flink threw.
 */
public final class Oracle {

  static final ObjectMapper JSON = new ObjectMapper();

  public static void main(String[] args) throws Exception {
    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    try {
      for (String line; (line = in.readLine()) != null; ) {
        String[] parts = line.split("[. ]", 3);
        out.println(answer(parts[0], parts[1], JSON.readTree(parts[2])));
      }
    } catch (Throwable fault) {
      fault.printStackTrace();
      System.exit(1);
    }
    // A cluster's threads would keep the JVM alive.
    System.exit(0);
  }

  /** An Error is a fault of the oracle's, and never passes for Flink's answer. */
  private static JsonNode answer(String type, String method, JsonNode question) throws Exception {
    try {
      return JSON.valueToTree(
        Class.forName(type).getDeclaredMethod(method, JsonNode.class).invoke(null, question)
      );
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof Error fault) {
        throw fault;
      }
      return JSON.createObjectNode().put("error", rootMessage(thrown));
    }
  }

  static String rootMessage(Throwable thrown) {
    while (thrown.getCause() != null) {
      thrown = thrown.getCause();
    }
    return String.valueOf(thrown.getMessage());
  }
}
