problem_format_version: 2025-09
name: {en: Arrays 2, zh: 数组 2}
uuid: c7069d0d-ef8f-44f5-bdfb-be568fa89501
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
