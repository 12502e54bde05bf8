#!/bin/sh
# dpkg passes "remove" and rpm passes 0, unless this is an upgrade.
set -e
case "$1" in
  remove | 0) ;;
  *) exit 0 ;;
esac

# A unit of the operator's own is not this package's to stop.
if [ -f /etc/systemd/system/glimwick.service ]; then
  exit 0
fi
if [ -d /run/systemd/system ]; then
  systemctl stop glimwick.service || true
fi
if command -v systemctl >/dev/null; then
  systemctl disable glimwick.service || true
fi
