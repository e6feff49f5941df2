import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** Captures the program that a job document stands for, as a user's unit test would. */
final class Captures {

  static String of(JsonNode job) throws Exception {
    Path file = Files.createTempFile("capture", ".json");
    try {
      opid.Capture.write(Program.environment(job), file);
      return Files.readString(file);
    } finally {
      Files.delete(file);
    }
  }
}
