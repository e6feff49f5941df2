CREATE TABLE orders (customer INT, amount INT, at_time AS LOCALTIMESTAMP, WATERMARK FOR at_time AS at_time)
  WITH ('connector' = 'datagen');

CREATE TABLE customers (customer INT, city STRING) WITH ('connector' = 'datagen');

CREATE TABLE by_city (city STRING, total INT) WITH ('connector' = 'blackhole');

CREATE TABLE by_minute (minute_start TIMESTAMP(3), total INT)
  WITH ('connector' = 'filesystem', 'path' = 'file:///nowhere', 'format' = 'csv', 'auto-compaction' = 'true');

EXECUTE STATEMENT SET BEGIN
  INSERT INTO by_city
    SELECT city, SUM(amount) FROM (SELECT customer, amount FROM orders) JOIN customers USING (customer) WHERE amount > 0 GROUP BY city;
  INSERT INTO by_minute
    SELECT window_start, SUM(amount) FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(at_time), INTERVAL '1' MINUTE))
    GROUP BY window_start, window_end;
END;
