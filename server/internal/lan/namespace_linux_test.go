//go:build infra

package lan

import (
	"os"
	"os/exec"
	"testing"
)

// network is a machine with two ways out, and a bridge that neither its name nor its range gives away.
const network = `
ip link add mine type bridge; ip link add port type veth peer name guest; ip link set port master mine
ip link add slow type veth peer name fast
ip address add 192.168.9.1/24 dev mine; ip address add 192.168.1.5/24 dev slow; ip address add 10.0.0.5/24 dev fast
for link in mine port guest slow fast; do ip link set $link up; done
ip route add default via 192.168.1.1 metric 600; ip route add default via 10.0.0.1 metric 100
until [ "$(ip -brief link show up | grep -c ' UP ')" = 5 ]; do sleep 0.1; done
exec "$0" -test.run "^$1$"`

func TestTheKernelsLinksAndRoutesAreRead(t *testing.T) {
	if os.Getenv("IN_NAMESPACE") == "" {
		again := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--net", "sh", "-ec", network, os.Args[0], t.Name())
		again.Env = append(os.Environ(), "IN_NAMESPACE=1", "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin")
		if output, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v (it needs unshare and iproute2)\n%s", err, output)
		}
		return
	}
	got := Read().Addresses()
	if len(got) != 3 || got[0].On.Name != "fast" || got[0].Kind != Network || got[1].On.Name != "slow" || got[2].Kind != Virtual {
		t.Errorf("got %+v", got)
	}
}
