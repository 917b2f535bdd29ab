problem_format_version: 2025-09
name: {en: Arithmetic 1, zh: 算术 1}
uuid: f171e617-65b4-4ef5-8262-23ea926052c7
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
