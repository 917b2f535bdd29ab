problem_format_version: 2025-09
name: {en: Loops 2, zh: 循环 2}
uuid: 0954ade6-9604-46d9-abea-6b5488d153d9
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
