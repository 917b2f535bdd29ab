problem_format_version: 2025-09
name: NAME
uuid: UUID
limits:
  time_limit: 1 # CPU seconds per test; leave it out to derive it from the accepted solutions
  memory: 256   # MiB
