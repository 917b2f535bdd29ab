global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # List every site process. Workers serve no metrics: the site reads theirs from Postgres.
  - job_name: quarry
    authorization:
      credentials_file: quarry-token # holds QUARRY_METRICS_TOKEN
    static_configs:
      - targets: ["127.0.0.1:8080"]
