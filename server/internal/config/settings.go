// Package config is what an operator can choose, and how a choice gets here: by flag, by
// GLIMWICK_* variable or from a TOML file, in that order of precedence.
//
// A setting is one field of Settings. Its name in all three places, its line in --help and its
// error messages follow from the field's tags; tests keep the example file and the docs in step.
package config

import (
	"time"
)

// Settings are the flags of `glimwick serve`. Beside kong's tags, `range` bounds a number, `want`
// says what a valid value looks like, `secret` keeps it out of errors, and `local` marks a path, which
// a settings file gives from its own folder.
type Settings struct {
	Config      string `placeholder:"FILE" help:"Settings file in TOML."`
	DataDir     string `default:"data" local:"" placeholder:"DIR" help:"Folder for what outlasts a restart." want:"any path; the folder is made if need be"`
	DatabaseURL string `name:"database-url" secret:"" placeholder:"URL" help:"PostgreSQL database to use in place of the data folder." want:"a URL such as postgres://USER:PASSWORD@HOST:5432/NAME"`
	// AdminToken is empty when the operator chose none; see Token.
	AdminToken string `secret:"" placeholder:"TOKEN" help:"Secret for the admin panel and API. With none, one is made, kept and printed at each start." want:"up to 256 ASCII letters, digits and signs, with no spaces"`
	// ServerPassword is empty for a public server.
	ServerPassword string `secret:"" placeholder:"PASSWORD" help:"Makes the server private: only those with this password, or an invite, get in." want:"up to 256 bytes of UTF-8 on one line, and not spaces alone"`

	Addr string `group:"Network" default:":8080" placeholder:"HOST:PORT" help:"Where to listen." want:"a form such as :8080 or 127.0.0.1:8080; port 0 picks a free one"`
	// BasePath begins and ends with a slash.
	BasePath string `group:"Network" default:"/" placeholder:"PATH" help:"Path under which players reach the game." want:"a path such as /play/, made of letters, digits and - _ . ~"`
	// PublicURL is empty or ends with BasePath.
	PublicURL string `group:"Network" name:"public-url" placeholder:"URL" help:"Address for invites and link previews." want:"a URL such as https://example.com/play/"`
	// TrustedProxy holds ranges that netip.ParsePrefix takes.
	TrustedProxy []string `group:"Network" placeholder:"IP" help:"Proxies whose X-Forwarded-* headers are believed." want:"addresses or ranges such as 127.0.0.1 or 10.0.0.0/8"`
	// AllowedOrigin holds hosts, each with its port unless that is the scheme's own.
	AllowedOrigin []string `group:"Network" placeholder:"ORIGIN" help:"Other sites whose pages may connect." want:"origins such as https://example.com:8443, with no path and no wildcard"`
	TLSCert       string   `group:"Network" name:"tls-cert" local:"" placeholder:"FILE" help:"Certificate chain in PEM, to serve https. It is read again when it changes."`
	TLSKey        string   `group:"Network" name:"tls-key" local:"" placeholder:"FILE" help:"The certificate's private key in PEM."`

	// Domain is empty, a name in lower case ASCII, or an IP address. With one, Addr and PublicURL follow from it unless they were chosen.
	Domain        string `group:"Automatic https" placeholder:"NAME" help:"Name or IP address to serve https at, on port 443 unless --addr is set. Its certificate is got and renewed, which accepts the authority's terms of service."`
	HTTPPort      int    `group:"Automatic https" name:"http-port" default:"80" range:"0..65535" placeholder:"PORT" help:"Plain port that redirects to the domain, and answers the authority. 0 opens none."`
	ACMEDirectory string `group:"Automatic https" name:"acme-directory" default:"https://acme-v02.api.letsencrypt.org/directory" placeholder:"URL" help:"The authority that certifies the domain." want:"the https URL of an ACME directory"`
	ACMEEmail     string `group:"Automatic https" name:"acme-email" placeholder:"ADDRESS" help:"Where the authority may write to you." want:"one address such as you@example.com, or none"`

	ServerName string `group:"About" placeholder:"NAME" help:"What this server is called, in titles, on the home page and in link previews." want:"one line of up to 60 characters"`
	Pages      string `group:"About" local:"" placeholder:"DIR" help:"Folder of Markdown files, such as an imprint, to serve as /about/NAME. It is followed as it changes."`

	RoundSeconds int           `group:"Rooms" default:"180" range:"30..600" placeholder:"N" help:"Length of a round in the rooms that Play opens."`
	Bots         int           `group:"Rooms" default:"6" range:"0..12" placeholder:"N" help:"Number of players up to which bots fill the rooms that Play opens."`
	MaxRooms     int           `group:"Rooms" default:"1000" range:"1..100000" placeholder:"N" help:"Most rooms open at once."`
	IdleTimeout  time.Duration `group:"Rooms" default:"5m" placeholder:"TIME" help:"How long a player may be idle in a round before being removed." want:"a time from 1s to 24h, with its unit, such as 90s or 5m"`
	WordList     string        `group:"Rooms" local:"" placeholder:"FILE" help:"Words to keep out of chat, names and titles, one a line."`
	Scripts      string        `group:"Rooms" local:"" placeholder:"DIR" help:"Folder of house rules in Lua, beside the built-in ones. It is followed as it changes."`
	MapUploads   string        `group:"Rooms" default:"open" placeholder:"WHEN" help:"Whether players may save maps: open, approval to hold each for the admin panel, or off." want:"open, approval or off"`

	ReplayDays int `group:"Replays" default:"7" range:"1..3650" placeholder:"N" help:"How many days a replay is kept."`
	ReplayMB   int `group:"Replays" name:"replay-mb" default:"1024" range:"0..1000000" placeholder:"N" help:"Megabytes that replays may take; past it the oldest go. 0 records none."`

	BackupEvery time.Duration `group:"Backups" default:"0s" placeholder:"TIME" help:"How often the database is copied to backups/ in the data folder. 0 makes none." want:"0, or a time from 1m to 8760h, with its unit, such as 30m or 24h"`
	BackupKeep  int           `group:"Backups" default:"7" range:"1..10000" placeholder:"N" help:"How many of those backups are kept; past it the oldest go."`

	WebhookURL    []string `group:"Webhooks" name:"webhook-url" secret:"" placeholder:"URL" help:"Addresses that are told of finished rounds, cups and tournaments, and of reports. End one with #plain for a chat." want:"URLs such as https://example.com/hook, with %2C for a comma"`
	WebhookSecret string   `group:"Webhooks" secret:"" placeholder:"SECRET" help:"Key with which webhooks are signed." want:"whsec_ and then a random key in base64, as from: openssl rand -base64 32"`

	TickRate       int    `group:"Loop" default:"20" placeholder:"HZ" help:"Ticks a second." want:"20, 30 or 60"`
	BroadcastEvery int    `group:"Loop" default:"1" range:"1..10" placeholder:"N" help:"Send frames on every Nth tick."`
	MaxLoad        int    `group:"Loop" default:"85" range:"0..100" placeholder:"PERCENT" help:"Share of the tick's budget, or of the processor, past which newcomers are refused. 0 refuses none."`
	MaxConnections int    `group:"Loop" default:"10000" range:"1..1000000" placeholder:"N" help:"Most people in rooms at once, with those whose seats are being kept."`
	Sockets        string `group:"Loop" default:"tuned" placeholder:"PATH" help:"How sockets are read and written. The library's way costs more, and is the only one off Linux." want:"tuned or library"`

	// NATSURL is empty for a lone server.
	NATSURL      []string `group:"Cluster" name:"nats-url" secret:"" placeholder:"URL" help:"NATS servers with JetStream, which make this one node of a cluster." want:"URLs such as nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222"`
	NATSCreds    string   `group:"Cluster" name:"nats-creds" local:"" placeholder:"FILE" help:"Credentials file of a NATS user."`
	NATSCA       string   `group:"Cluster" name:"nats-ca" local:"" placeholder:"FILE" help:"Authority in PEM that signed the NATS servers' certificates."`
	NATSCert     string   `group:"Cluster" name:"nats-cert" local:"" placeholder:"FILE" help:"Certificate in PEM to show to NATS."`
	NATSKey      string   `group:"Cluster" name:"nats-key" local:"" placeholder:"FILE" help:"That certificate's private key in PEM."`
	NATSReplicas int      `group:"Cluster" name:"nats-replicas" default:"0" range:"0..5" placeholder:"N" help:"NATS servers that keep the directory. 0 means three if NATS is a cluster, and else one."`
	// NodeURL and NodePublicURL are empty or end with a slash.
	NodeURL       string `group:"Cluster" name:"node-url" placeholder:"URL" help:"Where other nodes reach this one, if not at its LAN address." want:"a URL such as http://10.0.0.7:8080"`
	NodePublicURL string `group:"Cluster" name:"node-public-url" placeholder:"URL" help:"Where browsers reach this very node. With none, other nodes relay for it." want:"a URL such as https://node7.example.com"`

	LogLevel  string `group:"Log" default:"info" placeholder:"LEVEL" help:"Least important lines to log." want:"debug, info, warn or error"`
	LogFormat string `group:"Log" default:"text" placeholder:"FORMAT" help:"Form of the log, which goes to standard error." want:"text or json"`
}
