# A server that keeps its data in a volume, and the organiser's client (docs/guide/install.md).
name: sibyl

services:
  server:
    image: sibyl
    build:
      context: ..
      dockerfile: docker/Dockerfile
    volumes:
      - data:/data
    ports:
      - "127.0.0.1:7411:7411"
      - "127.0.0.1:7412:7412"
    restart: unless-stopped

  client:
    image: sibyl
    pull_policy: never
    profiles: [client]
    entrypoint: [sibyl, --server, "server:7411", --token-file, /data/organiser.token]
    command: [target, list]
    healthcheck:
      disable: true
    volumes:
      - data:/data:ro
      - work:/home/sibyl
    depends_on:
      server:
        condition: service_healthy

volumes:
  data:
  work:
