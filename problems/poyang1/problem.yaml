problem_format_version: 2025-09
name: "01.01"
uuid: 65219ec2-7a8d-40b7-9159-e45a8ddea4ba
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
