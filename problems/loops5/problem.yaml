problem_format_version: 2025-09
name: {en: Loops 5, zh: 循环 5}
uuid: 883f3ad5-6513-46fd-99fb-912a14eb67e0
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
