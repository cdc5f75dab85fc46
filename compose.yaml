# Untried: these containers have never been run. See docs/server.md.

x-surefoot: &surefoot
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s # Longer than the drain.
  depends_on:
    postgres: { condition: service_healthy }
  environment:
    SUREFOOT_DATABASE_URL: postgresql://surefoot:${POSTGRES_PASSWORD:?Choose one of letters and digits}@postgres/surefoot
    SUREFOOT_TOKEN: ${SUREFOOT_TOKEN:?Choose a long random one}
    SUREFOOT_MODEL:
    SUREFOOT_LIGHT_MODEL:
    SUREFOOT_FALLBACK_MODEL:
    SUREFOOT_FALLBACK_BASE_URL:
    SUREFOOT_FALLBACK_API_KEY:
    SUREFOOT_BASE_URL:
    SUREFOOT_API_KEY:
  volumes:
    - data:/data
    - work:/work

services:
  server:
    <<: *surefoot
    ports: ["127.0.0.1:7426:7426"]

  worker:
    <<: *surefoot
    command: [worker]
    scale: 2

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: surefoot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, surefoot]
      interval: 2s
      retries: 30

volumes:
  data:
  work:
  postgres:
