problem_format_version: 2025-09
name: {en: Strings 2, zh: 字符串 2}
uuid: 3a049409-28b6-4933-974c-e55e478ac106
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
