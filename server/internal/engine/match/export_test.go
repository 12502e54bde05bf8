package match

// SendSyncNext puts the scores into the next broadcast, whatever the step.
func (m *Match) SendSyncNext() { m.out.syncDue = true }
