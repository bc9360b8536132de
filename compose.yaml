services:
  caicai:
    build: .
    env_file: .env
    environment:
      CAICAI_DATA_DIR: /data
    volumes:
      - data:/data
      - key:/key
    restart: unless-stopped
    init: true
    stop_grace_period: 15s
    # For a webhook, behind a reverse proxy on this host:
    # ports: ["127.0.0.1:8080:8080"]

volumes:
  data:
  key:
