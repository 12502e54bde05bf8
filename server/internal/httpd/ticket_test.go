package httpd

import (
	"testing"
	"time"
)

func TestATicketOpensOnlyInItsClusterAndItsMinute(t *testing.T) {
	own, now := newTickets("ours"), time.Unix(1e9, 0)
	ticket := own.Issue("1.COOKIE", now)
	if secret, valid := own.Redeem(ticket, now.Add(ticketLife)); !valid || secret != "1.COOKIE" {
		t.Errorf("got %q, %v", secret, valid)
	}
	for name, bad := range map[string]string{
		"another cluster's": newTickets("theirs").Issue("1.COOKIE", now), "cut": ticket[:len(ticket)-2], "no ticket at all": "%%",
		"old": own.Issue("1.COOKIE", now.Add(-ticketLife-time.Second)),
	} {
		if _, valid := own.Redeem(bad, now); valid {
			t.Errorf("%s is valid", name)
		}
	}
}
