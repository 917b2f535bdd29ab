problem_format_version: 2025-09
name: "01.02"
uuid: c7649c8a-9b15-4237-aee5-aff836fe4fdd
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
