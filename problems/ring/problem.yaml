problem_format_version: 2025-09
name:
  en: The Ring
  zh: 魔戒
uuid: f19c0fe0-3132-408b-82db-47b96bc23a0a
source: After 魔戒, from a university ACM contest
# These files are under Quarry's MIT licence, for which the format has no name.
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 5
  time_multipliers: {ac_to_time_limit: 1.3} # the Python solution needs much of its limit
  memory: 512
