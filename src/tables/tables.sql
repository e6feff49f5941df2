SET NAMES utf8mb4;

-- One row for each node, and one of type 'job' for the job's own settings.
-- `config` is a JSON object with every field of the job document that is in no other column.
CREATE TABLE IF NOT EXISTS flink_node (
  job_id VARCHAR(190) NOT NULL,
  ordinal INT NOT NULL,
  node_id TEXT NOT NULL,
  type VARCHAR(32) NOT NULL,
  name TEXT,
  uid TEXT,
  parallelism INT,
  config LONGTEXT NOT NULL,
  PRIMARY KEY (job_id, ordinal)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- One row for each edge.
CREATE TABLE IF NOT EXISTS flink_relation (
  job_id VARCHAR(190) NOT NULL,
  ordinal INT NOT NULL,
  source_id TEXT NOT NULL,
  target_id TEXT NOT NULL,
  partitioning VARCHAR(16),
  config LONGTEXT NOT NULL,
  PRIMARY KEY (job_id, ordinal)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
