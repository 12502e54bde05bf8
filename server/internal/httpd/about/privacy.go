package about

// This file lays out the privacy page. Its sentences are in privacy_text.go.

import (
	"html/template"
	"strings"
	"time"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/text"
)

// Facts are the settings that change what a server stores about a player.
type Facts struct {
	// RecordsReplays is false under --replay-mb 0. Older ones are kept for ReplayLife either way.
	RecordsReplays bool
	ReplayLife     time.Duration
	MapUploads     gallery.Uploads
	Webhooks       bool
	PostgreSQL     bool
	// BackupEvery is 0 if the server makes no backups on a schedule.
	BackupEvery time.Duration
	BackupKeep  int
	// Private is true if the server has a password.
	Private bool
	// LogsRequests is true at the log's debug level.
	LogsRequests bool
}

// A section is a heading, some sentences, and then some items.
type section struct {
	Title text.Message
	Says  []text.Message
	Items []item
	// LinksProfile ends it with a link to the profile page.
	LinksProfile bool
}

// An item is one kind of thing that is stored: what it holds, and how long it is kept.
type item struct {
	Title text.Message
	Holds []text.Message
	Kept  []text.Message
	// tables are the database tables that the item describes. A test fails for a table that no item names.
	tables []string
}

func say(sentences ...text.Message) []text.Message { return sentences }

var privacyTitle = text.Msg("Privacy")

var privacyPage = template.Must(template.New("privacy").Parse(`<article class="prose">
{{with .Heading}}<h1>{{.}}</h1>{{end}}
{{range .Sections}}<h2>{{$.Reader.T .Title}}</h2>
{{range .Says}}<p>{{$.Reader.T .}}</p>
{{end}}{{with .Items}}<dl>
{{range .}}<dt>{{$.Reader.T .Title}}</dt>
<dd>{{range .Holds}}{{$.Reader.T .}} {{end}}</dd>
{{with .Kept}}<dd>{{range .}}{{$.Reader.T .}} {{end}}</dd>{{end}}
{{end}}</dl>
{{end}}{{if .LinksProfile}}<p><a class="button" href="{{$.Reader.Link "profile"}}">{{$.Reader.T $.Profile}}</a></p>
{{end}}{{end}}</article>`))

// addTo appends the built-in privacy text to the operator's own, if there is any. An operator cannot replace the
// built-in text, since a copy would go out of date with the next change of settings or release.
func (f Facts) addTo(document *httpd.Document, reader httpd.Reader) error {
	var heading string
	if document.Body == "" {
		heading = reader.T(privacyTitle)
		document.Title = heading
	}
	var body strings.Builder
	err := privacyPage.Execute(&body, map[string]any{"Heading": heading, "Sections": f.sections(), "Reader": reader, "Profile": text.Msg("Profile")})
	document.Body += template.HTML(body.String())
	return err
}
