problem_format_version: 2025-09
name: {en: Conditions 5, zh: 条件 5}
uuid: 05682ca1-c309-40cd-86ab-111e7bdb0ef8
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
