package api

// This file writes a reservation as iCalendar (RFC 5545).

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"glimwick/server/internal/store"
)

// calendarLineBytes is the most in one line. A longer one goes on in the next, after a space.
const calendarLineBytes = 75

var calendarText = strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`, "\n", `\n`, "\r", "")

// calendarOf returns one event of an hour. Its times are in UTC, which each calendar shows in its own zone.
func calendarOf(r store.Reservation, link, serverName string, now time.Time) []byte {
	const utc = "20060102T150405Z"
	var file bytes.Buffer
	for _, line := range []string{
		"BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Glimwick//Reservation//EN", "BEGIN:VEVENT",
		"UID:glimwick-" + r.Code + "-" + strconv.FormatInt(r.EndsAt, 10),
		"DTSTAMP:" + now.UTC().Format(utc),
		"DTSTART:" + time.UnixMilli(r.StartsAt).UTC().Format(utc),
		"DTEND:" + time.UnixMilli(r.StartsAt).Add(time.Hour).UTC().Format(utc),
		"SUMMARY:" + calendarText.Replace(cmp.Or(r.Title, serverName)),
		"DESCRIPTION:" + calendarText.Replace(link),
		"URL:" + link,
		"END:VEVENT", "END:VCALENDAR",
	} {
		for len(line) > calendarLineBytes {
			cut := calendarLineBytes
			for cut > calendarLineBytes-utf8.UTFMax && !utf8.RuneStart(line[cut]) {
				cut--
			}
			file.WriteString(line[:cut] + "\r\n")
			line = " " + line[cut:]
		}
		file.WriteString(line + "\r\n")
	}
	return file.Bytes()
}
