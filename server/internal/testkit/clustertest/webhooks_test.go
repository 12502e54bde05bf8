//go:build infra

package clustertest

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/webhook"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/testbed"
)

func TestEveryNodeHasARoundsResultsAndOneDeliversItsWebhookAfterAKill(t *testing.T) {
	var up atomic.Bool
	var accepted atomic.Int64
	var ids sync.Map
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ids.Store(r.Header.Get("Webhook-Id"), true)
		if up.Load() {
			accepted.Add(1)
		} else {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	t.Cleanup(receiver.Close)
	r := start(t, testbed.Options{Flags: []string{"--webhook-url", receiver.URL}})
	code := r.lobby(r.Nginx, false)
	ada := r.join(r.Nginx, "Ada", code)
	owner := r.ownerOf(r.Nginx, code)
	begin(ada)
	ada.awaitPlay()
	ada.commands <- "end"
	ada.await("has the id", func(s seen) bool { return s.replay != "" })
	id := ada.now().replay
	owner.Kill()
	for _, node := range r.others(owner) {
		if sheet := decoded[scoresheet.Sheet](r.send(node, "GET", "/api/rounds/"+id, nil)); sheet.ID != id || len(sheet.Standings) == 0 {
			t.Errorf("%s has %+v", node.Name(), sheet)
		}
	}

	ada.await("is back", func(s seen) bool { return len(s.gaps) > 0 })
	up.Store(true)
	var deliveries []store.Delivery
	r.await("it is delivered", func() bool {
		deliveries = decoded[[]webhook.Status](r.asAdmin(r.others(owner)[0], "GET", "webhooks", nil))[0].Deliveries
		return deliveries[0].State == store.Delivered
	})
	for sent := range ids.Range {
		if sent != deliveries[0].ID || len(deliveries) != 1 || accepted.Load() != 1 {
			t.Errorf("%v was sent, %d were accepted, and the outbox has %+v", sent, accepted.Load(), deliveries)
		}
	}
}
