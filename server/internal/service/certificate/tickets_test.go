package certificate

import (
	"crypto/tls"
	"log/slog"
	"testing"
	"time"

	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/selfsigned"
)

func TestATicketOpensOnAnyNodeUntilTheNextDayEnds(t *testing.T) {
	db, err := store.Open(t.Context(), store.Config{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	certificate, day := selfsigned.New(), 0
	newNode := func() *TicketKeys {
		return &TicketKeys{TLS: certificate.Server(), Store: db, Log: slog.New(slog.DiscardHandler), Now: func() time.Time {
			return time.Date(2030, 1, 31+day, 12, 0, 0, 0, time.UTC)
		}}
	}
	newBrowser := func() *tls.Config {
		config := certificate.Client()
		config.ClientSessionCache = tls.NewLRUClientSessionCache(1)
		return config
	}
	visit := func(why string, browser *tls.Config, node *TicketKeys, resumes bool) {
		t.Helper()
		node.Refresh(t.Context())
		listener, err := tls.Listen("tcp", "127.0.0.1:0", node.TLS)
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		go func() {
			if conn, err := listener.Accept(); err == nil {
				_, _ = conn.Write([]byte{0}) // the ticket comes before it
				conn.Close()
			}
		}()
		conn, err := tls.Dial("tcp", listener.Addr().String(), browser)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		if _, err := conn.Read(make([]byte, 1)); err != nil || conn.ConnectionState().DidResume != resumes {
			t.Errorf("%s: resumed %v, %v", why, conn.ConnectionState().DidResume, err)
		}
	}

	node, daily, rare, stolen := newNode(), newBrowser(), newBrowser(), newBrowser()
	for _, browser := range []*tls.Config{daily, rare, stolen} {
		visit("the first visit", browser, node, false)
	}
	visit("another node", daily, newNode(), true)
	day = 1
	visit("the next day", daily, node, true)
	day = 0
	visit("a node whose day has not changed yet", daily, newNode(), true)
	day = 2
	visit("two days on", rare, node, false)
	day = 0
	visit("the old key is gone from the store", stolen, newNode(), false)

	db.Close()
	day = 3
	visit("with no store, known keys stay", rare, node, true)
	day = 5
	visit("and still rotate", rare, node, false)
	visit("to one that works", rare, node, true)
}
