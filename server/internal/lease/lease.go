// Package lease has the one value that says which server may write for a room.
package lease

import "cmp"

// A Lease is a room's code, and the revision under which this server holds the room.
//
// The revision is a fencing token. In a cluster it rises each time that a node takes the room over, and it
// goes with everything that is stored for the room, so the database can refuse a node that has lost the room
// and does not know it yet. On a lone server it is 0, and nothing is checked.
type Lease struct {
	// The tags are for the results in a saved room. A restored room has a new revision, so none is saved.
	Code     string `json:"Room"`
	Revision int64  `json:"-"`
}

// Compare orders leases by code, and then by revision.
func Compare(a, b Lease) int {
	return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Revision, b.Revision))
}
