package main

import (
	"cmp"
	"fmt"
	"io"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/lan"
)

// printBanner says where to go, in one write. The local link comes first, and scripts rely on that.
func printBanner(to io.Writer, l lan.Links, config app.Config, gate *httpd.Gate, tokenPlace string) {
	text := fmt.Sprintf("Glimwick %s is running. Ctrl+C stops it.\n\n", version)
	line := func(label, value string) { text += fmt.Sprintf("  %-8s %s\n", label, value) }
	// A domain's certificate fits no other link. One that --addr has chosen is still shown, for scripts.
	if config.Domain == nil || !config.Domain.Secure.IP.IsUnspecified() {
		line("Local", l.Local)
		l.ListOthers(line)
	}
	if config.HTTP.PublicURL != "" {
		line("Public", config.HTTP.PublicURL)
	}
	if gate.Private() {
		line("Invite", gate.Invite(cmp.Or(config.HTTP.PublicURL, l.ForFriends(), l.Local))+"  (lets people in without the password)")
	}
	line("Admin", cmp.Or(config.HTTP.PublicURL, l.Local)+"admin")
	if tokenPlace != "" {
		line("Token", config.HTTP.AdminToken+"  (kept in "+tokenPlace+")")
	}
	if obstacle := l.Obstacle(); obstacle != "" && config.HTTP.PublicURL == "" {
		text += "\n" + obstacle + "\n"
	}
	fmt.Fprintln(to, text)
}
