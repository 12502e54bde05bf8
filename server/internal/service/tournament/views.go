package tournament

// This file makes a live bracket cheap. However many watch, a node asks the database for a tournament's revision
// a few times a second, and encodes and compresses each revision once.

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

const (
	// viewAge is how long a copy is served before the database is asked again.
	viewAge = 200 * time.Millisecond
	// viewTimeout bounds that asking.
	viewTimeout = 4 * time.Second
	// maxViews and maxNameKeys bound what is remembered. Past them, whatever has been unused the longest is forgotten.
	maxViews    = 256
	maxNameKeys = 4096
)

// Snapshot is one revision of a tournament. It is shared, so nobody may change it.
type Snapshot struct {
	View  View
	Sheet scoresheet.Sheet
	// JSON is the view, and Gzipped is that compressed.
	JSON, Gzipped []byte
}

type views struct {
	store    *store.Tournaments
	byCode   *lru.Cache[string, *latestView]
	nameKeys *lru.Cache[string, text.NameKey]
}

// A latestView is renewed, for all who wait, by whoever holds mu.
type latestView struct {
	mu       sync.Mutex
	snapshot *Snapshot
	err      error
	readAt   time.Time
	// changed is set when this node has changed the tournament, so that whoever asked for that sees it at once.
	changed atomic.Bool
}

func newViews(tournaments *store.Tournaments) views {
	byCode, _ := lru.New[string, *latestView](maxViews) // these fail only on a size below 1
	nameKeys, _ := lru.New[string, text.NameKey](maxNameKeys)
	return views{tournaments, byCode, nameKeys}
}

func (v views) expire(code string) {
	if latest, found := v.byCode.Peek(code); found {
		latest.changed.Store(true)
	}
}

// nameKey is text.KeyOf, which is too slow to call for every entrant at every check-in.
func (v views) nameKey(name string) text.NameKey {
	key, found := v.nameKeys.Get(name)
	if !found {
		key = text.KeyOf(name)
		v.nameKeys.Add(name, key)
	}
	return key
}

func (v views) get(code string) (*Snapshot, error) {
	v.byCode.ContainsOrAdd(code, new(latestView))
	latest, found := v.byCode.Get(code)
	if !found {
		latest = new(latestView)
	}
	latest.mu.Lock()
	defer latest.mu.Unlock()
	if latest.changed.Swap(false) || time.Since(latest.readAt) >= viewAge {
		latest.snapshot, latest.err = v.renew(code, latest.snapshot)
		latest.readAt = time.Now()
	}
	return latest.snapshot, latest.err
}

func (v views) renew(code string, last *Snapshot) (*Snapshot, error) {
	// Not a request's context: one reader who leaves must not spoil the copy for the rest.
	ctx, cancel := context.WithTimeout(context.Background(), viewTimeout)
	defer cancel()
	head, err := v.store.Head(ctx, code)
	if err != nil {
		return nil, err
	} else if last != nil && last.View.Revision == head.Revision {
		return last, nil
	}
	row, err := v.store.Get(ctx, code)
	if err != nil {
		return nil, err
	}
	t, err := decode(row)
	if err != nil {
		return nil, err
	}
	next := &Snapshot{View: t.view(), Sheet: t.sheet()}
	next.JSON, _ = json.Marshal(next.View) // plain data cannot fail, and neither can writing to memory
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(next.JSON)
	_ = packer.Close()
	next.Gzipped = packed.Bytes()
	return next, nil
}

// Watch returns a tournament as soon as its revision is above after. When the context ends, or the server stops, it returns it as it is.
func (s *Service) Watch(ctx context.Context, code string, after int64) (*Snapshot, error) {
	for {
		snapshot, err := s.views.get(code)
		if err != nil || snapshot.View.Revision > after {
			return snapshot, err
		}
		select {
		case <-time.After(viewAge):
		case <-ctx.Done():
			return snapshot, nil
		case <-s.stopped:
			return snapshot, nil
		}
	}
}
