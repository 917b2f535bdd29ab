problem_format_version: 2025-09
name: "01.04"
uuid: b123fb06-986c-4572-acb0-33d22a3c0764
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
