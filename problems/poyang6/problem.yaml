problem_format_version: 2025-09
name: "01.06"
uuid: b9753e37-d262-4449-8e41-4cd579df6d12
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
