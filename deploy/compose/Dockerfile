# The context is a folder with bin/: an unpacked archive, or a checkout after `make build`.

FROM debian:bookworm-slim AS web
# The client programs are for `quarry backup` and `quarry restore`.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl postgresql-client \
    && rm -rf /var/lib/apt/lists/*
COPY bin/quarry bin/quarry-web /usr/local/bin/
ENV QUARRY_ADDR=0.0.0.0:8080
USER 65534:65534
EXPOSE 8080
HEALTHCHECK --interval=10s CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/healthz"]
CMD ["quarry-web"]

# Go builds every problem, so a worker needs its toolchain. Poppler draws the PDFs of statements.
FROM golang:1.26-bookworm AS worker
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        default-jdk-headless fp-compiler g++ libmono-cecil-private-cil libmono-system-numerics4.0-cil mono-mcs \
        nodejs pypy3 python3 rustc \
        poppler-data poppler-utils \
    && rm -rf /var/lib/apt/lists/*
COPY bin/quarry bin/quarry-worker /usr/local/bin/
VOLUME /var/cache/quarry
# On cgroup v2 the worker must be alone in its cgroup, so it has no init process and no health check.
CMD ["quarry-worker"]
