#!/bin/sh
# dpkg passes "configure" and the version before, if there was one. rpm passes 1 at first, and more in an upgrade.
set -e
case "$1:${2:-}" in
  configure: | 1:) first=true ;;
  configure:* | [0-9]*) first=false ;;
  *) exit 0 ;;
esac

[ -e /var/lib/glimwick ] || [ -L /var/lib/glimwick ] || install -d -m 700 -o glimwick -g glimwick /var/lib/glimwick

if [ -d /run/systemd/system ]; then
  systemctl daemon-reload || true
  $first || systemctl try-restart glimwick.service || true
fi

if $first; then
  # A settings file that was put there by hand has been kept, and may be open to all.
  chgrp glimwick /etc/glimwick/glimwick.toml
  chmod 640 /etc/glimwick/glimwick.toml
  echo 'For https, set domain in /etc/glimwick/glimwick.toml. Then run: systemctl enable --now glimwick'
fi

if [ -e /usr/local/bin/glimwick ]; then
  echo 'Remove /usr/local/bin/glimwick: a shell runs it in place of the one in this package.'
fi
if [ -f /etc/systemd/system/glimwick.service ]; then
  echo '/etc/systemd/system/glimwick.service hides the unit in this package. To change over and keep the data, run:'
  echo '  systemctl disable --now glimwick && rm /etc/systemd/system/glimwick.service'
  echo '  systemctl daemon-reload && systemctl enable --now glimwick'
fi
