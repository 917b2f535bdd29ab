problem_format_version: 2025-09
name: "01.03"
uuid: d2d85750-cd7f-4342-8640-305643399f77
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
