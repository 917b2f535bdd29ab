problem_format_version: 2025-09
name: {en: Conditions 3, zh: 条件 3}
uuid: 556f930c-7a72-444a-8ad0-05857793dc33
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
