#!/bin/sh
# Makes the service's user, before the settings file that belongs to its group is unpacked.
set -e

# A running unit with DynamicUser, as the first release's was, has a passing user of the same name. It does not count.
export SYSTEMD_NSS_DYNAMIC_BYPASS=1
getent group glimwick >/dev/null || groupadd --system glimwick
getent passwd glimwick >/dev/null ||
  useradd --system --gid glimwick --no-create-home --home-dir /var/lib/glimwick --shell /bin/false glimwick
