problem_format_version: 2025-09
name: {en: Arrays 1, zh: 数组 1}
uuid: 9a971918-776b-4a35-91aa-b851b6d995f8
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
