problem_format_version: 2025-09
name: "00.02"
uuid: 91090c49-c68c-49fd-8c36-d6c6523db638
source: After the 2016 Beauty of Programming preliminary on Code Hunt
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
