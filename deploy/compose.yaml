# docker compose --env-file quizmark.env --file deploy/compose.yaml up --detach
# quizmark.env has the three lines from the plugin's setup, and two passwords of letters and digits.
name: quizmark

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-quizmark: &quizmark
  <<: *hardened
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  tmpfs: [/tmp]
  stop_grace_period: 60s
  environment:
    QUIZMARK_MOODLE_URL: ${QUIZMARK_MOODLE_URL:?from the plugin setup}
    QUIZMARK_MOODLE_TOKEN: ${QUIZMARK_MOODLE_TOKEN:?from the plugin setup}
    QUIZMARK_WEBHOOK_SECRET: ${QUIZMARK_WEBHOOK_SECRET:?from the plugin setup}
    QUIZMARK_KEEP_DAYS: ${QUIZMARK_KEEP_DAYS:-}
    QUIZMARK_DATABASE_URL: postgresql://quizmark:${POSTGRES_PASSWORD:?make one}@database/quizmark
    QUIZMARK_BROKER_URL: redis://:${REDIS_PASSWORD:?make one}@broker:6379/0
  depends_on:
    database: {condition: service_healthy}
    broker: {condition: service_healthy}

services:
  web:
    <<: *quizmark
    command: [quizmark, serve, --host, 0.0.0.0, --no-schedule]
    ports: ["127.0.0.1:8350:8350"]

  worker:
    <<: *quizmark
    command: [celery, -A, worker, worker, --concurrency, "1"]
    deploy: {replicas: 2}
    healthcheck:
      test: [CMD-SHELL, "celery -A worker inspect ping --timeout 10 --destination celery@$$(hostname)"]
      interval: 60s
      timeout: 30s

  scheduler:
    <<: *quizmark
    command: [quizmark, schedule]
    healthcheck:
      test: [CMD, quizmark, status, --json]
      interval: 60s
      timeout: 30s

  broker:
    <<: *hardened
    image: redis:7-alpine
    user: redis
    # It holds nothing that the ledger does not, so nothing is saved.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?make one}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?make one}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep PONG"]
      interval: 5s

  database:
    <<: *hardened
    image: postgres:15
    user: postgres
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    environment:
      POSTGRES_USER: quizmark
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one}
    volumes: ["ledger:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, quizmark]
      interval: 5s

volumes:
  ledger:
