problem_format_version: 2025-09
name: {en: Recursion 2, zh: 递归 2}
uuid: 14dcb660-66df-4939-8451-5e40146f4f1c
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
