package store

import "time"

// Retention is how long the store keeps what is about a person, for the privacy page. expiry.go enforces it.
var Retention = struct {
	// These four count from the last use.
	UnplayedProfile, GuestProfile, RecoverableProfile, Map time.Duration
	// Sheet is also that of a tournament that has started, and CheckIn that of one which has not.
	Sheet, CheckIn                                          time.Duration
	RevokedKey, SavedRoom, RoomSetAside, DailyScore, Report time.Duration
	// ReportSecrecy is the longest that an open report is left out of the export of whoever it is about.
	ReportSecrecy time.Duration
	AuditEntries  int
}{
	UnplayedProfile: unplayedLife, GuestProfile: guestLife, RecoverableProfile: recoverableLife, Map: mapLife,
	Sheet: sheetLife, CheckIn: checkInLife,
	RevokedKey: revokedLife, SavedRoom: savedRoomLife, RoomSetAside: setAsideLife, Report: reportLife,
	DailyScore:    dailyLife + day, // it counts from the end of its day
	ReportSecrecy: reportSecrecy + day,
	AuditEntries:  maxAuditEntries,
}
