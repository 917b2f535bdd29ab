problem_format_version: 2025-09
name: {en: Repairs 1, zh: 修复 1}
uuid: e926ed30-e62e-46de-b42e-274d858ad8c3
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
