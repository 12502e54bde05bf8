package metrics

// Health is what a node's lease says of its loop. Nodes of two releases read each other's, so it only gains fields.
type Health struct {
	Level      Level   `json:"level"`
	Headline   string  `json:"headline"`
	Load       float64 `json:"load"`
	BudgetMs   float64 `json:"budgetMs"`
	AvgTickMs  float64 `json:"avgTickMs"`
	P95TickMs  float64 `json:"p95TickMs"`
	MaxDriftMs float64 `json:"maxDriftMs"`
	StoreError string  `json:"storeError"`
	Sums
}

// Sums are the figures that add up over the nodes.
type Sums struct {
	Players      int   `json:"players"`
	Spectators   int   `json:"spectators"`
	Bots         int   `json:"bots"`
	OverrunTicks int64 `json:"overrunTicks"`
}

// Add adds another node's.
func (s *Sums) Add(other Sums) {
	s.Players += other.Players
	s.Spectators += other.Spectators
	s.Bots += other.Bots
	s.OverrunTicks += other.OverrunTicks
}

// Health sums up how this server is doing.
func (r *Recorder) Health() Health {
	history, stats := r.History(0, 0), r.sources.Engine.Stats()
	return Health{
		Level: history.Verdict.Level, Headline: history.Verdict.Headline, Load: history.Verdict.Load, StoreError: history.StoreError,
		BudgetMs: stats.BudgetMs, AvgTickMs: stats.AvgTickMs, P95TickMs: stats.P95TickMs, MaxDriftMs: stats.MaxDriftMs,
		Sums: Sums{stats.Players, stats.Spectators, stats.Bots, stats.OverrunTicks},
	}
}
