# PostgreSQL and four workers: see docs/workers.md. This file has been validated, and never run.
#
#   export PGPASSWORD=...
#   docker compose up --build --detach
#   curbcut run --store postgres://curbcut@localhost/curbcut --no-work

services:
  store:
    image: postgres:17
    environment:
      POSTGRES_USER: curbcut
      POSTGRES_PASSWORD: ${PGPASSWORD:?Set PGPASSWORD to a password for the store}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["store:/var/lib/postgresql/data"]
    restart: unless-stopped

  worker:
    build: .
    # For a recipe with secrets, name each here, as in [worker, --env, SHOP_PASSWORD], and under `environment`.
    command: [worker]
    environment:
      CURBCUT_STORE: postgres://curbcut@store/curbcut
      PGPASSWORD: ${PGPASSWORD:?Set PGPASSWORD to a password for the store}
    depends_on: [store]
    # A worker that a page has killed must come back.
    restart: unless-stopped
    stop_grace_period: 15s
    shm_size: 1gb
    deploy:
      replicas: 4

volumes:
  store:
