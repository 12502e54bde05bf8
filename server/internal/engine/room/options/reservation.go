package options

// A Reservation keeps a lobby for a host who has yet to come. The zero value is none.
type Reservation struct {
	// HostKey is the fingerprint of the secret in the host's link. It works for as long as the room lives.
	HostKey string `json:"HostKey"`
	// EndsAt is in Unix milliseconds. After it, the room is kept as any other lobby is.
	EndsAt int64 `json:"EndsAt"`
}

// Reserved reports whether the room was reserved.
func (s *Settings) Reserved() bool { return s.Reservation.HostKey != "" }
