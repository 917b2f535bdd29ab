# promtool test rules alerts_test.yml
# In each test all is well for twenty minutes, and then goes wrong.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="quarry"}', values: 1x19 0x20}
    alert_rule_test:
      - {alertname: QuarrySiteDown, eval_time: 19m}
      - alertname: QuarrySiteDown
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical, job: quarry}
            exp_annotations:
              summary: A site process does not answer, or refuses the metrics token.

  - interval: 1m
    input_series:
      - {series: 'quarry_postgres_up', values: 1x19 0x20}
    alert_rule_test:
      - {alertname: QuarryPostgresDown, eval_time: 19m}
      - alertname: QuarryPostgresDown
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: A site process cannot reach Postgres, and takes no submissions.

  - interval: 1m
    input_series:
      - {series: 'quarry_postgres_disk_full', values: 0x19 1x20}
    alert_rule_test:
      - {alertname: QuarryPostgresDiskFull, eval_time: 19m}
      - alertname: QuarryPostgresDiskFull
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The disk of Postgres is full, and submissions are being refused.

  - interval: 1m
    input_series:
      - {series: 'quarry_redis_up', values: 1x19 0x20}
    alert_rule_test:
      - {alertname: QuarryRedisDown, eval_time: 19m}
      - alertname: QuarryRedisDown
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A site process cannot reach Redis. Judging goes on, but starts later.

  - interval: 1m
    input_series:
      - {series: 'quarry_worker_slots', values: 4x19 0x20}
      - {series: 'quarry_queue_unservable{kind="contest"}', values: 0x19 3x20}
    alert_rule_test:
      - {alertname: QuarryNoWorkers, eval_time: 19m}
      - alertname: QuarryNoWorkers
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No worker has a judging slot, so submissions wait.
      - {alertname: QuarryLanguageWithoutWorker, eval_time: 35m}

  - interval: 1m
    input_series:
      - {series: 'quarry_worker_slots', values: 4x40}
      - {series: 'quarry_queue_unservable{kind="contest"}', values: 0x19 3x20}
    alert_rule_test:
      - {alertname: QuarryLanguageWithoutWorker, eval_time: 19m}
      - alertname: QuarryLanguageWithoutWorker
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Jobs wait for a language that no worker has. Run quarry doctor on the workers.

  - interval: 1m
    input_series:
      - {series: 'quarry_queue_oldest_seconds{kind="contest", instance="a"}', values: 40x19 90x20}
      - {series: 'quarry_queue_oldest_seconds{kind="contest", instance="b"}', values: 40x19 90x20}
    alert_rule_test:
      - {alertname: QuarryContestQueueSlow, eval_time: 19m}
      - alertname: QuarryContestQueueSlow
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Contest submissions wait for over a minute. Add workers.

  - interval: 1m
    input_series:
      - {series: 'quarry_queue_oldest_seconds{kind="build"}', values: 90x19 900x20}
      - {series: 'quarry_queue_oldest_seconds{kind="rejudge"}', values: 900x40}
    alert_rule_test:
      - {alertname: QuarryQueueSlow, eval_time: 19m}
      - alertname: QuarryQueueSlow
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, kind: build}
            exp_annotations:
              summary: Jobs outside contests wait for over ten minutes. Add workers.

  - interval: 1m
    input_series:
      - {series: 'quarry_judge_errors', values: 0x19 1x20}
    alert_rule_test:
      - {alertname: QuarryJudgeErrors, eval_time: 19m}
      - alertname: QuarryJudgeErrors
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Submissions have ended as judge errors. Mend the cause, and rejudge them.

  - interval: 1m
    input_series:
      - {series: 'quarry_http_requests_total{route="/", status="200"}', values: 0+100x40}
      - {series: 'quarry_http_requests_total{route="/readyz", status="503"}', values: 0+10x40}
      - {series: 'quarry_http_requests_total{route="/", status="500"}', values: 0x19 0+10x20}
    alert_rule_test:
      - {alertname: QuarryServerErrors, eval_time: 19m}
      - alertname: QuarryServerErrors
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Over 1% of requests fail. The log has the causes.

  - interval: 1m
    input_series:
      - {series: 'quarry_http_request_duration_seconds_bucket{le="1"}', values: 0+100x19 1950+50x20}
      - {series: 'quarry_http_request_duration_seconds_bucket{le="5"}', values: 0+100x40}
      - {series: 'quarry_http_request_duration_seconds_bucket{le="+Inf"}', values: 0+100x40}
    alert_rule_test:
      - {alertname: QuarrySiteSlow, eval_time: 19m}
      - alertname: QuarrySiteSlow
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One request in twenty takes over two seconds.
