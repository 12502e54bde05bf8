package options

// This file is the classroom preset: one option that sets five others, and puts them back.

import "glimwick/shared/protocol"

// A Preset is the options that the classroom preset sets.
type Preset struct {
	Seats    int             `json:"Seats"`
	Chat     bool            `json:"Chat"`
	Public   bool            `json:"Public"`
	Names    protocol.Naming `json:"Names"`
	Profiles bool            `json:"Profiles"`
}

var classroom = Preset{Seats: protocol.MaxSeats, Names: protocol.NamingApproved}

// Supervised reports whether the host keeps watch over what guests are called. The role then never passes to a guest by itself.
func (s *Settings) Supervised() bool { return s.Classroom || s.Names != protocol.NamingChosen }

// swapInto gives settings the preset's values, and returns those that they had.
func (p Preset) swapInto(s *Settings) *Preset {
	had := &Preset{s.Seats, s.Chat, s.Public, s.Names, s.Profiles}
	s.Seats, s.Chat, s.Public, s.Names, s.Profiles = p.Seats, p.Chat, p.Public, p.Names, p.Profiles
	return had
}

// setClassroom does nothing the second time, so that it neither undoes the host's changes nor loses the way back.
func setClassroom(s *Settings, value string) error {
	was := s.Classroom
	if err := ParseSwitch("classroom", value, &s.Classroom); err != nil {
		return err
	}
	switch {
	case s.Classroom && !was:
		s.BeforeClassroom = classroom.swapInto(s)
	case !s.Classroom && s.BeforeClassroom != nil:
		s.BeforeClassroom.swapInto(s)
		s.BeforeClassroom = nil
	}
	return nil
}
