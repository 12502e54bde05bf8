#!/bin/sh
# Even a purge leaves the data, and the user who owns it.
set -e
case "$1" in
  remove | 0) ;;
  *) exit 0 ;;
esac

if [ -d /run/systemd/system ]; then
  systemctl daemon-reload || true
fi
if [ -e /var/lib/glimwick ]; then
  echo 'The data in /var/lib/glimwick is kept, and so is the user glimwick.'
fi
