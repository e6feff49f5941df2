import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** `write SERVERS TOPIC` sends each line of input, and `read SERVERS TOPIC` prints all that is committed. */
public final class Topics {

  public static void main(String[] args) throws Exception {
    if (args[0].equals("write")) {
      write(args[1], args[2]);
    } else {
      read(args[1], args[2]);
    }
  }

  /** An empty line is a tombstone. */
  private static void write(String servers, String topic) throws Exception {
    Map<String, Object> config = Map.of("bootstrap.servers", servers);
    try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      for (var lines = new Scanner(System.in, StandardCharsets.UTF_8); lines.hasNextLine(); ) {
        String line = lines.nextLine();
        producer.send(new ProducerRecord<>(topic, line.isEmpty() ? null : line)).get();
      }
    }
  }

  private static void read(String servers, String topic) {
    Map<String, Object> config = Map.of("bootstrap.servers", servers, "isolation.level", "read_committed");
    try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      var partition = new TopicPartition(topic, 0);
      consumer.assign(List.of(partition));
      consumer.seekToBeginning(List.of(partition));
      long end = consumer.endOffsets(List.of(partition)).get(partition);
      while (consumer.position(partition) < end) {
        consumer
          .poll(Duration.ofMillis(100))
          .forEach(message -> System.out.println(message.key() + " " + message.value()));
      }
    }
  }
}
