# Yam behind Caddy, with automatic HTTPS: see docs/hosts/hosting.md.
#
# Both use the host's network. Docker's own port forwarding can hide callers' addresses, and all would then
# share one set of limits. Yam listens on loopback alone.
name: yam

services:
  yam:
    build: .
    command: ["serve", "--no-browser", "--public-url", "https://${YAM_DOMAIN:?Put YAM_DOMAIN=your.domain in .env}"]
    environment:
      YAM_PRIVATE: ${YAM_PRIVATE:-1}
    network_mode: host
    volumes:
      - data:/data
    init: true
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      YAM_DOMAIN: ${YAM_DOMAIN}
    network_mode: host
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
