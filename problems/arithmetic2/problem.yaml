problem_format_version: 2025-09
name: {en: Arithmetic 2, zh: 算术 2}
uuid: 847eab92-293e-4546-b21c-72426048fefb
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
