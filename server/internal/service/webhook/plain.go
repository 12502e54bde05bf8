package webhook

// This file is the plain format: a few lines of text, in a body that both Discord and Slack take.

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"glimwick/server/internal/text"
)

const (
	// plainLines is how many standings are listed.
	plainLines = 10
	// A name, and any longer text, is cut to so many code points. The whole then stays within Discord's 2,000.
	nameRunes, textRunes = 48, 200
)

// A chatMessage has the text twice: Discord reads content, Slack reads text, and each ignores the other's fields.
type chatMessage struct {
	Content         string `json:"content"`
	AllowedMentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`

	Text     string `json:"text"`
	Markdown bool   `json:"mrkdwn"`
}

func chatMessageOf(lines string) chatMessage { return chatMessage{Content: lines, Text: lines} }

// lookalikes replaces each sign that can be part of a mention, a link, an emoji's code or markup. The two chats escape in
// different ways, and neither has a way to keep a bare address from becoming a link.
var lookalikes = strings.NewReplacer(
	"@", "＠", "#", "＃", "<", "‹", ">", "›", "&", "＆", "[", "［", "]", "］", ":", "꞉", "/", "∕", `\`, "⧵",
	".", "·", "。", "·", "．", "·", "｡", "·", "*", "∗", "_", "ˍ", "~", "∼", "`", "ˋ", "|", "∣",
)

// harmless returns what somebody typed as text that does nothing in a chat.
func harmless(typed string, most int) string {
	typed = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.*s", most, typed))
	return text.Isolate(lookalikes.Replace(typed))
}

func plainName(name string) string { return cmp.Or(harmless(name, nameRunes), "(deleted)") }

func plainSheet(f Finished) string {
	var out strings.Builder
	fmt.Fprintf(&out, "A %s", f.Kind)
	if f.Game != nil {
		fmt.Fprintf(&out, " of %s", harmless(f.Game.Name.Text, nameRunes))
	}
	out.WriteString(" has finished")
	if f.Title != "" {
		fmt.Fprintf(&out, ": %s", harmless(f.Title, textRunes))
	}
	for _, s := range f.Standings[:min(len(f.Standings), plainLines)] {
		// A line that began "1." would become a list in Discord, which numbers ties afresh.
		fmt.Fprintf(&out, "\n(%d) %s", s.Place, plainName(s.Name))
		if s.Bot {
			out.WriteString(" (bot)")
		}
		fmt.Fprintf(&out, ", %d", s.Score)
		if s.Won {
			out.WriteString(" 🏆")
		}
	}
	if more := len(f.Standings) - plainLines; more > 0 {
		fmt.Fprintf(&out, "\nand %d more", more)
	}
	return strings.TrimSpace(out.String() + "\n" + f.URL)
}

func plainReport(r Reported) string {
	line := fmt.Sprintf("Report %d: %s has reported %s", r.ID, plainName(r.From), plainName(r.About))
	if r.Map != "" {
		line = fmt.Sprintf("Report %d: the map %s (%s) has been reported", r.ID, harmless(r.About, textRunes), r.Map)
	}
	if r.Reason != "" {
		line += ": " + harmless(r.Reason, textRunes)
	}
	return strings.TrimSpace(line + "\n" + r.URL)
}
