problem_format_version: 2025-09
name: Span
uuid: 895dee66-fbe4-58be-8845-b56c7a04ba8e
limits: {time_limit: 1, memory: 256}
