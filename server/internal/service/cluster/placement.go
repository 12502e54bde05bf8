package cluster

// Every node chooses from the same leases by the same rules, so they nearly always agree. When they
// do not, the cost is one more hop, or a compare-and-set that one of them loses.

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster/directory"
)

// grades is how finely headroom is told apart. Any finer, and noise would choose between idle nodes.
const grades = 20

func grade(node directory.Node) int { return int(math.Ceil(node.Headroom * grades)) }

// placement chooses among the nodes. It is safe from any goroutine.
type placement struct {
	directory *directory.Directory
	self      directory.Node

	mu sync.Mutex
	// placed is the lobbies that were sent to each node since the last beat, which its lease does not show yet.
	placed map[string]int
}

func (p *placement) forgetPlaced() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.placed)
}

// working returns the nodes that may be sent somebody.
func (p *placement) working() []directory.Node {
	return slices.DeleteFunc(p.directory.Nodes(), func(node directory.Node) bool { return node.Quiet || node.Draining })
}

// able returns those of the working nodes that can open a room, or take one over.
func (p *placement) able() []directory.Node {
	cutOff := p.directory.Trouble() != nil // which its own lease, as it was last heard, does not say
	return slices.DeleteFunc(p.working(), func(node directory.Node) bool { return node.NoDatabase || cutOff && p.isSelf(node) })
}

func (p *placement) isSelf(node directory.Node) bool { return node.ID == p.self.ID }

// roomier orders nodes by headroom, and then by fewer rooms.
func roomier(a, b directory.Node) int { return cmp.Or(grade(a)-grade(b), b.Rooms-a.Rooms) }

// PlaceLobby returns the node on which to open a lobby: that with the most headroom, if any has some.
func (p *placement) PlaceLobby() (directory.Node, bool) {
	nodes := p.able()
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := range nodes {
		nodes[i].Rooms += p.placed[nodes[i].ID]
	}
	best, found := bestOf(nodes, roomier)
	if found {
		p.placed[best.ID]++
	}
	return best, found
}

// PlacePlay returns the node for somebody who has pressed Play, or this one if all are full.
func (p *placement) PlacePlay(kind room.PlayKind) directory.Node {
	if best, found := forPlay(offering(kind, p.working())); found {
		return best
	}
	return p.self
}

// offering returns the nodes that have rooms of a kind, each with the Appeal of its best such room.
func offering(kind room.PlayKind, nodes []directory.Node) []directory.Node {
	if kind == room.ReleasedPlay {
		return nodes
	}
	for i := range nodes {
		nodes[i].Appeal = nodes[i].VariedAppeal
	}
	return slices.DeleteFunc(nodes, func(node directory.Node) bool { return !node.Varies })
}

// forPlay returns the node with the best hostless room or, if none has one, the most headroom for a new one.
func forPlay(nodes []directory.Node) (directory.Node, bool) {
	nodes = slices.DeleteFunc(nodes, func(node directory.Node) bool { return node.NoDatabase && node.Appeal == 0 })
	return bestOf(nodes, func(a, b directory.Node) int { return cmp.Or(a.Appeal-b.Appeal, roomier(a, b)) })
}

// relief returns the node to open the next hostless room when the one that drew somebody to this node has filled.
// In a rush, a node that opened its own would always have one to draw the next, and so would get them all.
// The margin keeps two nodes from sending somebody to and fro.
func relief(self directory.Node, nodes []directory.Node) (directory.Node, bool) {
	best, _ := bestOf(nodes, roomier)
	return best, self.Appeal > 0 && grade(best) > grade(self)+1
}

// bestOf passes over the nodes that are full. Of equals it takes the first.
func bestOf(nodes []directory.Node, compare func(a, b directory.Node) int) (best directory.Node, found bool) {
	for _, node := range nodes {
		if node.Headroom > 0 && (!found || compare(node, best) > 0) {
			best, found = node, true
		}
	}
	return best, found
}

// successorOf returns the node that should take over a room. A whole node's rooms fall due in one moment,
// before any lease can show their weight, so they are not all given to the roomiest: they are dealt
// out in proportion to headroom, by rendezvous hashing. Even full nodes take a share, as these people were here first.
func successorOf(code string, nodes []directory.Node) (successor directory.Node, found bool) {
	most := 0.0
	for _, node := range nodes {
		sum := sha256.Sum256([]byte(code + node.ID))
		draw := (float64(binary.BigEndian.Uint32(sum[:])) + 0.5) / (1 << 32)
		if score := (float64(grade(node)) + 0.01) / -math.Log(draw); score > most {
			successor, found, most = node, true, score
		}
	}
	return successor, found
}
