# What comes from Postgres is the same at every site process, so it is taken with max and never summed.
groups:
  - name: quarry
    rules:
      - alert: QuarrySiteDown
        expr: up{job="quarry"} == 0 or absent(up{job="quarry"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A site process does not answer, or refuses the metrics token.

      - alert: QuarryPostgresDown
        expr: quarry_postgres_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A site process cannot reach Postgres, and takes no submissions.

      - alert: QuarryPostgresDiskFull
        expr: quarry_postgres_disk_full == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The disk of Postgres is full, and submissions are being refused.

      - alert: QuarryRedisDown
        expr: quarry_redis_up == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A site process cannot reach Redis. Judging goes on, but starts later.

      - alert: QuarryNoWorkers
        expr: max(quarry_worker_slots) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No worker has a judging slot, so submissions wait.

      - alert: QuarryLanguageWithoutWorker
        expr: sum(max by (kind) (quarry_queue_unservable)) > 0 and max(quarry_worker_slots) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Jobs wait for a language that no worker has. Run quarry doctor on the workers.

      - alert: QuarryContestQueueSlow
        expr: max(quarry_queue_oldest_seconds{kind="contest"}) > 60
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Contest submissions wait for over a minute. Add workers.

      - alert: QuarryQueueSlow
        expr: max by (kind) (quarry_queue_oldest_seconds{kind=~"practice|trial|build"}) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Jobs outside contests wait for over ten minutes. Add workers.

      - alert: QuarryJudgeErrors
        expr: max(quarry_judge_errors) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Submissions have ended as judge errors. Mend the cause, and rejudge them.

      - alert: QuarryServerErrors
        expr: sum(rate(quarry_http_requests_total{status=~"5..", route!="/readyz"}[5m])) / sum(rate(quarry_http_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of requests fail. The log has the causes.

      - alert: QuarrySiteSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(quarry_http_request_duration_seconds_bucket[5m]))) > 2
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: One request in twenty takes over two seconds.
