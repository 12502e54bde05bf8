# Glimwick on https, in one container. Point the domain at this machine, and load an image from `make dist`:
#
#   docker load -i glimwick-v1.2.3-linux-amd64.image.tar
#   printf 'VERSION=v1.2.3\nDOMAIN=play.example.com\n' > .env
#   docker compose up -d
#
# `docker compose logs` then shows the admin token. For plain http, remove the domain and publish "8080:8080".
name: glimwick

services:
  glimwick:
    image: glimwick:${VERSION:?set it to the tag that docker load printed}
    pull_policy: never # it is in no registry
    restart: unless-stopped
    stop_grace_period: 15s
    environment:
      # Any setting can go here: --server-name is GLIMWICK_SERVER_NAME.
      GLIMWICK_DOMAIN: ${DOMAIN:?set it to the name at which players reach this machine}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp:mode=1777 # for SQLite's large sorts
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0 # the image's user is not root
    ulimits:
      nofile: 65536 # each player is an open file

volumes:
  data:
