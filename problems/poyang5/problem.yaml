problem_format_version: 2025-09
name: "01.05"
uuid: 71b04971-3642-4a66-9fb2-0de4805e0fd7
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
