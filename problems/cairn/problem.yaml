problem_format_version: 2025-09
name:
  en: Cairn
  zh: 石堆
uuid: 3431e17c-6016-4b31-a60f-e2f2b1209534
# These files are under Quarry's MIT licence, for which the format has no name.
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
