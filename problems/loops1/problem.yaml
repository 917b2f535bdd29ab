problem_format_version: 2025-09
name: {en: Loops 1, zh: 循环 1}
uuid: 82b04e4b-d724-46d9-96a6-18b2d69f9f05
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
