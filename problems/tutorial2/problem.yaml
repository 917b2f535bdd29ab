problem_format_version: 2025-09
name: {en: Tutorial 2, zh: 教程 2}
uuid: 26fc7842-42f1-41c5-a883-85754169a8a7
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
