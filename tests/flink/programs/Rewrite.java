import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.state.api.OperatorIdentifier;
import org.apache.flink.state.api.SavepointWriter;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The frame for the State Processor API code that `opid fix` prints. */
public final class Rewrite {

  public static void main(String[] args) throws Exception {
    var env = StreamExecutionEnvironment.getExecutionEnvironment(
      Configuration.fromMap(Map.of("rest.bind-address", "localhost"))
    );
    String oldPath = args[0];
    String newPath = args[1];
    // The code goes here.
  }
}
