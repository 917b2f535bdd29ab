# docs/deploying.md says how to write .env and start this.
name: quarry

services:
  postgres:
    # The web image's pg_dump must be of this version or a later one.
    image: postgres:15-bookworm
    # Each site and each worker opens up to 16 connections.
    command: [postgres, -c, max_connections=300, -c, jit=off]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_INITDB_ARGS: --data-checksums
      QUARRY_SITE_DB_PASSWORD: ${QUARRY_SITE_DB_PASSWORD:?set it in .env}
      QUARRY_WORKER_DB_PASSWORD: ${QUARRY_WORKER_DB_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ../roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
    shm_size: 256m
    healthcheck:
      # Over TCP, since the server that runs roles.sql listens on a socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 2s
      retries: 60
    networks: [inside]
    stop_grace_period: 1m
    restart: unless-stopped

  redis:
    image: redis:7-bookworm
    command: [redis-server, /etc/redis.conf]
    configs:
      - {source: redis, target: /etc/redis.conf}
    networks: [inside]
    restart: unless-stopped

  web:
    build: {context: ../.., dockerfile: deploy/compose/Dockerfile, target: web}
    environment:
      DATABASE_URL: postgres://quarry:${QUARRY_SITE_DB_PASSWORD}@postgres/quarry?sslmode=disable
      REDIS_URL: redis://:${REDIS_PASSWORD}@redis:6379
      QUARRY_ADMIN_PASSWORD: ${QUARRY_ADMIN_PASSWORD:?set it in .env}
      QUARRY_METRICS_TOKEN: ${QUARRY_METRICS_TOKEN:-}
      QUARRY_PUBLIC_URL: ${QUARRY_PUBLIC_URL:-}
      QUARRY_OIDC_ISSUER: ${QUARRY_OIDC_ISSUER:-}
      QUARRY_OIDC_CLIENT_ID: ${QUARRY_OIDC_CLIENT_ID:-}
      QUARRY_OIDC_CLIENT_SECRET: ${QUARRY_OIDC_CLIENT_SECRET:-}
      QUARRY_OIDC_NAME: ${QUARRY_OIDC_NAME:-}
      QUARRY_OIDC_SCOPES: ${QUARRY_OIDC_SCOPES:-}
      QUARRY_OIDC_CLAIM: ${QUARRY_OIDC_CLAIM:-}
      QUARRY_OIDC_SUFFIX: ${QUARRY_OIDC_SUFFIX:-}
      QUARRY_OIDC_MATCH: ${QUARRY_OIDC_MATCH:-}
      QUARRY_SMTP_URL: ${QUARRY_SMTP_URL:-}
      QUARRY_MAIL_FROM: ${QUARRY_MAIL_FROM:-}
      QUARRY_LOG: json
      # A proxy on the host comes in by the gateway of the network "outside".
      QUARRY_TRUSTED_PROXIES: 172.29.80.1
    ports: ["127.0.0.1:8080:8080"]
    volumes: [/tmp] # uploads are unpacked there
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    networks: [inside, outside]
    depends_on:
      postgres: {condition: service_healthy}
    restart: unless-stopped

  worker:
    build: {context: ../.., dockerfile: deploy/compose/Dockerfile, target: worker}
    command: [quarry-worker, --workers, "${QUARRY_SLOTS:-1}", --drain, 30s]
    environment:
      DATABASE_URL: postgres://quarry_worker:${QUARRY_WORKER_DB_PASSWORD}@postgres/quarry?sslmode=disable
      REDIS_URL: redis://:${REDIS_PASSWORD}@redis:6379
      QUARRY_LOG: json
    # It makes containers of its own, and those are what confine submissions.
    privileged: true
    # Through these locks no two workers take the same core.
    volumes: ["/run/lock:/run/lock"]
    deploy: {replicas: 1}
    networks: [inside]
    depends_on:
      postgres: {condition: service_healthy}
    stop_grace_period: 1m
    restart: unless-stopped

configs:
  redis:
    content: |
      save ""
      requirepass ${REDIS_PASSWORD:?set it in .env}

networks:
  inside: {internal: true}
  outside:
    ipam:
      config: [{subnet: 172.29.80.0/24, gateway: 172.29.80.1}]

volumes:
  postgres:
