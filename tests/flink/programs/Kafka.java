import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** From Kafka to Kafka, exactly once. Building its graph needs no broker. */
public final class Kafka {

  private static final String BROKER = "broker.invalid:9092";

  public static void main(String[] args) throws Exception {
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.enableCheckpointing(60_000);
    var source = KafkaSource.<String>builder()
      .setBootstrapServers(BROKER)
      .setTopics("clicks")
      .setGroupId("clicks")
      .setValueOnlyDeserializer(new SimpleStringSchema())
      .build();
    var records = KafkaRecordSerializationSchema.<String>builder()
      .setTopic("latest")
      .setValueSerializationSchema(new SimpleStringSchema())
      .build();
    var sink = KafkaSink.<String>builder()
      .setBootstrapServers(BROKER)
      .setRecordSerializer(records)
      .setTransactionalIdPrefix("latest");
    // Flink 1.15 spells it setDeliverGuarantee.
    for (var setter : sink.getClass().getMethods()) {
      if (setter.getName().matches("setDelivery?Guarantee")) {
        setter.invoke(sink, DeliveryGuarantee.EXACTLY_ONCE);
      }
    }
    env
      .fromSource(source, WatermarkStrategy.noWatermarks(), "clicks")
      .map(String::trim)
      .name("trim")
      .keyBy(String::length, Types.INT)
      .reduce((older, newer) -> newer)
      .name("keep")
      .sinkTo(sink.build())
      .name("latest")
      .uid("latest");
    env.executeAsync("kafka");
  }
}
