// Package engine puts together what runs inside a tick: the loop, the matchmaker with its rooms, and admission.
// It needs no socket and no database, so a test can run it on a clock of its own.
package engine

import (
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
)

// Config has the settings of each part. The zero value of every field is its default.
type Config struct {
	Loop   loop.Config
	Limits admission.Limits
	Rooms  matchmaker.Config
}

// Engine is the parts, each of which is safe from any goroutine.
type Engine struct {
	Loop      *loop.Loop
	Admission *admission.Controller
	Rooms     *matchmaker.Matchmaker
}

// New returns an engine whose loop is not running yet.
func New(config Config) *Engine {
	clock := loop.New(config.Loop)
	controller := admission.New(config.Limits, clock)
	return &Engine{Loop: clock, Admission: controller, Rooms: matchmaker.New(config.Rooms, clock, controller)}
}

// Stats is the timing of the ticks, and what the rooms held after the last one.
type Stats struct {
	loop.Stats
	matchmaker.Census
}

// Stats does not wait for the loop, so it answers even when a tick is stuck.
func (e *Engine) Stats() Stats { return e.StatsOver(loop.Window) }

// StatsOver is Stats with times over fewer ticks, for a reader who has just changed the load.
func (e *Engine) StatsOver(last int) Stats { return Stats{e.Loop.Stats(last), e.Rooms.Census()} }
