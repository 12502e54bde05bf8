//go:build linux

package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/store"
)

// An export is a profile with all its results.
type export struct {
	store.Profile
	History []store.Result
}

func (s *soak) auditProfiles(ctx context.Context) error {
	link := s.server.link.Load()
	if link == nil {
		return errNotRunning
	}
	stored, matched := 0, 0
	for _, p := range s.crowd {
		var e export
		p.browser.URL = *link
		if err := p.browser.Get(ctx, "/api/profile/export", &e); err != nil {
			return err
		}
		stored += len(e.History)
		matched += e.audit(p.told, func(kind, format string, args ...any) {
			s.ledger.fault(kind, "player %d: %s", p.number, fmt.Sprintf(format, args...))
		})
	}
	s.ledger.note("Results", "%d in %d profiles; of those shown as saved, %d were looked up by round and the rest counted", stored, len(s.crowd), matched)
	return nil
}

// audit holds a profile to what its player was told, and returns how many receipts named their round.
func (e export) audit(told map[roundKey]receipt, fault func(kind, format string, args ...any)) (named int) {
	sum, byRound := e.Profile, map[string]store.Result{}
	sum.XP, sum.Rounds, sum.Wins, sum.BestScore, sum.Banked, sum.Stolen, sum.Moths = 0, 0, 0, 0, 0, 0, 0
	for _, r := range e.History {
		if _, twice := byRound[r.Round]; twice {
			fault("a result is stored twice", "round %s", r.Round)
		}
		byRound[r.Round] = r
		sum.XP, sum.Banked, sum.Stolen, sum.Moths = sum.XP+r.XP, sum.Banked+r.Banked, sum.Stolen+r.Stolen, sum.Moths+r.Moths
		if r.Game == "" { // a mode's score is in other units
			sum.BestScore = max(sum.BestScore, r.Score)
		}
		if r.Finished {
			sum.Rounds++
		}
		if r.Won {
			sum.Wins++
		}
	}
	if sum != e.Profile {
		fault("a profile is not the sum of its results", "it has %+v, and they add up to %+v", e.Profile, sum)
	}
	if sum.Rounds < len(told) {
		fault("a result that was shown as saved is lost", "%d were shown, and %d are there", len(told), sum.Rounds)
	}
	for key, shown := range told {
		if shown.round == "" {
			continue
		}
		named++
		if r := byRound[shown.round]; !r.Finished {
			fault("a result that was shown as saved is lost", "round %d of room %s, which is %s", key.number, key.room, shown.round)
		} else if r.XP != shown.gained {
			fault("a result is not the one that was shown", "round %s gave %d XP, and %d were shown", shown.round, r.XP, shown.gained)
		}
	}
	return named
}

// auditFiles needs the server to have stopped.
func (s *soak) auditFiles(ctx context.Context) error {
	db, err := sql.Open("sqlite", filepath.Join(s.server.dataDir(), store.FileName))
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA integrity_check").Scan(&verdict); verdict != "ok" {
		s.ledger.fault("the database is damaged", "%s %v", verdict, err)
	}
	return auditReplays(ctx, filepath.Join(s.server.dataDir(), "replays"), s.ledger)
}

// auditReplays verifies every file. One that players were offered must also be there, and reach its end.
func auditReplays(ctx context.Context, dir string, l *ledger) error {
	files, err := filepath.Glob(filepath.Join(dir, "*.replay"))
	if err != nil {
		return err
	}
	var steps, segments atomic.Int64
	finished := make([]string, len(files))
	var checking errgroup.Group
	checking.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range files {
		checking.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			// A kill can come between making a file and writing to it, or in the middle of a write.
			proof, whole, cut, err := verify(path)
			if info, gone := os.Stat(path); gone != nil || !l.mayBeUndone(info.ModTime(), time.Second) {
				err = errors.Join(err, cut)
			}
			if err != nil {
				l.fault("a replay does not verify", "%s: %v", path, err)
			}
			if whole {
				finished[i] = strings.TrimSuffix(filepath.Base(path), ".replay")
			}
			steps.Add(int64(proof.Steps))
			segments.Add(int64(proof.Segments))
			return nil
		})
	}
	if err := checking.Wait(); err != nil {
		return err
	}
	for id, when := range l.replays {
		if !slices.Contains(finished, id) && !l.mayBeUndone(when, longestTrouble) {
			l.fault("a replay that was offered is missing or unfinished", "%s", id)
		}
	}
	l.note("Replays", "%d, with %d steps in %d segments; %d were offered to players", len(files), steps.Load(), segments.Load(), len(l.replays))
	return nil
}

func verify(path string) (proof replay.Proof, finished bool, cut, err error) {
	file, err := os.Open(path)
	if err != nil {
		return proof, false, nil, err
	}
	defer file.Close()
	recorded, err := replay.Read(file)
	if err != nil {
		return proof, false, err, nil
	}
	proof, err = recorded.Verify()
	return proof, recorded.Finished(), recorded.Damage, err
}
