# The bot on PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up -d
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put your bot's token in .env}
      DATABASE_URL: postgres://runeboard@database/runeboard
      # Outside the URL, the password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a database password in .env}
      RUNEBOARD_METRICS_ADDR: 0.0.0.0:9090
    volumes:
      # The archive's column files, which take minutes to make again.
      - data:/data
    stop_grace_period: 30s
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: runeboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a database password in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that runs during first set-up listens only on a socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "runeboard"]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
