# Puts Caddy in front of the shop. It gets and renews a certificate for PUBLIC_URL by itself.
#   docker compose -f docker-compose.yml -f docker-compose.tls.yml up -d
services:
  app:
    ports: !reset []
    environment:
      TRUST_PROXY: 1

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    logging:
      driver: local
    command:
      - caddy
      - reverse-proxy
      - --from=${PUBLIC_URL:?set it in .env, as in https://shop.example}
      - --to=app:3000
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - certificates:/data
    depends_on:
      app:
        condition: service_healthy
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, '443']
      interval: 10s

# Without IPv6 here, Docker relays IPv6 buyers itself, and they all arrive from its bridge's address.
networks:
  default:
    enable_ipv6: true

volumes:
  certificates:
