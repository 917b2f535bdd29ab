problem_format_version: 2025-09
name: {en: Conditions 4, zh: 条件 4}
uuid: be5f07df-f358-44fb-b7a0-ebfce3733e56
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
