package httpd_test

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/backup"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/webhook"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
)

// writePages makes files given as name, text, name, text.
func writePages(t *testing.T, dir string, files ...string) string {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func startWithPages(t *testing.T, files ...string) *rig {
	t.Helper()
	return start(t, app.Config{Bundle: translatedBundle(t), PagesDir: writePages(t, t.TempDir(), files...)})
}

// without fails the test if any of the texts is in the reply's body.
func (got reply) without(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(got.body, text) {
			t.Fatalf("%s is in: %s", text, got.body)
		}
	}
}

func TestTheServersNameIsInEveryPageAndStaysText(t *testing.T) {
	t.Parallel()
	const name = `"Tom's" <b> $& {x} نادي 🏮 <!--preview-->`
	r := start(t, app.Config{Bundle: translatedBundle(t), HTTP: httpd.Config{ServerName: name}})
	escaped := html.EscapeString(name)
	for path, title := range map[string]string{
		"/": "", "/screen": "", "/maps": "Maps · ", "/admin": "Admin · ", "/about/privacy": "Privacy · ",
		"/r/CCCCCC": "Join my game of Glimwick · ", "/r/CCCCCC/controller": "Join my game of Glimwick · ",
	} {
		page := r.get(path).expect(t, 200, "<title>"+title+escaped+"</title>")
		page.without(t, "<b>")
		if path != "/admin" {
			page.expect(t, 200, `og:site_name" content="`+escaped, `og:title" content="`+title+escaped)
		}
		if path != "/about/privacy" {
			page.expect(t, 200, `glimwick-name" content="`+escaped)
		}
	}
	for _, path := range []string{"/manifest.webmanifest", "/ar.manifest.webmanifest"} {
		if manifest := decode[map[string]any](t, r.get(path)); manifest["name"] != name || manifest["short_name"] != name {
			t.Errorf("%s: %v", path, manifest)
		}
	}
}

func TestPagesReadAlikeHoweverTheyWereSaved(t *testing.T) {
	t.Parallel()
	const clean = "# Our *club*\n\nOne\ntwo.\n"
	saved := []string{
		"Imprint.MD", clean, "bom.md", "\ufeff" + clean, "mac.md", strings.Replace(clean, " ", "\u00a0", 1), "crlf.markdown", strings.ReplaceAll(clean, "\n", "\r\n"),
		"wide.md", "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00", "U\u0308ber uns.md", clean,
		"yaml.md", "---\ntitle: Other\ntags:\n  - a\n---\n" + clean, "toml.md", "+++\ndraft = false\n+++\n\n" + clean,
	}
	r := startWithPages(t, append(saved, ".imprint.md.swp", "\x00", "Imprint.MD~", "x", "#bom.md#", "x", "._bom.md", "\x00", "Thumbs.db", "x")...)
	for _, name := range []string{"imprint", "Imprint/", "imprint.md", "bom", "mac", "crlf", "wide", "%C3%BCber-uns", "%C3%9Cber%20uns", "yaml", "toml"} {
		r.get("/about/"+name).expect(t, 200, "<title>Our club · Glimwick</title>", "dir=\"ltr\">\n<h1 id=\"our-club\">Our <em>club</em></h1>\n<p>One\ntwo.</p>\n</article>")
	}
	if r.logged("--pages") > 0 {
		t.Error("an editor's droppings drew a warning")
	}
}

func TestAFileThatCannotBeAPageIsLoggedOnceWithItsCause(t *testing.T) {
	t.Parallel()
	secret := filepath.Join(writePages(t, t.TempDir(), "secret.md", "# The secret"), "secret.md")
	dir := writePages(t, t.TempDir(), "latin.md", "# Fine\n\nStra\xdfe", "rules.md.txt", "x", "blank.md", " \n", "rich.md", `{\rtf1 x}`,
		"huge.md", strings.Repeat("x", 256<<10+1), "A b.md", "First", "a_b.md", "Second", "inner/deep.md", "x", "!.md", "x")
	for i := range 20 {
		writePages(t, dir, fmt.Sprintf("z%02d.md", i), "x")
	}
	if err := os.Symlink(secret, filepath.Join(dir, "leak.md")); err != nil {
		t.Fatal(err)
	}
	r := start(t, app.Config{PagesDir: dir})
	r.advance(time.Second)
	for _, name := range []string{"latin", "blank", "rich", "huge", "leak", "z19", "inner/deep", "..%2f" + strings.ReplaceAll(secret, "/", "%2f")} {
		r.get("/about/"+name).expect(t, 404, "no such page", `href="/about/a-b"`).without(t, "The secret")
	}
	r.get("/about/a-b").expect(t, 200, "<h1>A b</h1>", "First")
	for _, cause := range []string{
		"latin.md:3: this line is not UTF-8", "rules.md.txt: only Markdown", "blank.md: it is empty", "rich.md: it is rich text", "huge.md: it is larger than the limit of 256 KiB",
		"a_b.md: A b.md is /about/a-b already", "inner: folders", "!.md: its name needs", "leak.md: it is a link that leads out", "z19.md: there may be 20 pages",
	} {
		if count := r.logged(cause); count != 1 {
			t.Errorf("%q was logged %d times", cause, count)
		}
	}
	_, err := app.New(app.Config{Store: httpdtest.OpenStore(t, store.Config{}), PagesDir: filepath.Join(dir, "gone")})
	if err == nil || !strings.Contains(err.Error(), "--pages needs a folder") {
		t.Errorf("a missing folder gave %v", err)
	}
}

func TestPagesFollowTheirFilesAlsoInAConfigMap(t *testing.T) {
	t.Parallel()
	dir := writePages(t, t.TempDir(), "..1/rules.md", "# Old", "..2/rules.md", "# New")
	link := func(target, name string) {
		t.Helper()
		_ = os.Remove(filepath.Join(dir, name))
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	link("..1", "..data")
	link("..data/rules.md", "rules.md")
	r := start(t, app.Config{Bundle: translatedBundle(t), PagesDir: dir})
	r.get("/about/rules").expect(t, 200, "Old</h1>")

	link("..2", "..data")
	writePages(t, dir, "added.md", "# Added")
	r.advance(time.Second)
	r.get("/about/rules").expect(t, 200, "New</h1>")
	r.get("/").expect(t, 200, html.EscapeString(`{"path":"about/added","titles":{"":"Added"}}`))

	writePages(t, dir, "added.md", "# Stra\xdfe")
	if err := os.Remove(filepath.Join(dir, "rules.md")); err != nil {
		t.Fatal(err)
	}
	r.advance(time.Second)
	r.get("/about/added").expect(t, 200, "Added</h1>")
	r.get("/about/rules").expect(t, 404)
}

func TestNothingInAPageRunsOrIsFetched(t *testing.T) {
	t.Parallel()
	r := startWithPages(t, "raw.md", `# A &amp; <i>B</i>

<script>alert(1)</script>

<!-- a private note -->

Text <img src=x onerror=alert(2)> <!-- another note --> ![a logo](https://example.com/logo.png)
[one](javascript:alert(3)) [two](JaVaScRiPt&#58;alert(4)) [three](<java&Tab;script:alert(5)>) [four](data:text/html,x) <javascript:alert(6)>
[five][ref] <vbscript:"x"&y> [mail](mailto:a@example.com) https://example.com/x

[ref]: &#x6a;avascript:alert(7)
`)
	r.get("/about/raw").expect(t, 200, "<title>A &amp; &lt;i&gt;B&lt;/i&gt; · Glimwick</title>", "<pre>&lt;script&gt;alert(1)&lt;/script&gt;</pre>",
		"&lt;img src=x onerror=alert(2)&gt;", "a logo\none two three four javascript:alert(6)\nfive ", `href="mailto:a@example.com"`, `href="https://example.com/x"`,
	).without(t, "<script", "<i>", "<img src=x", "logo.png", "note", `href="vb`)
}

func TestAPageHasTablesLinksAndTheReadersLanguageUnderABasePath(t *testing.T) {
	t.Parallel()
	files := translatedBundle(t)
	files["assets/document-1a2b.css"] = &fstest.MapFile{}
	r := start(t, app.Config{Bundle: files, HTTP: httpd.Config{BasePath: "/play/"}, PagesDir: writePages(t, t.TempDir(),
		"House Rules.md", "# Rules\n\n## Über Chat\n\n| A | B |\n|---|--:|\n| 1 | 2 |\n", "house-rules.de-AT.md", "# Regeln",
		"arabic.md", "---\nlang: ar\ntitle: 'Named'\n---\nGo مرحبا بكم",
		"links.md", "[a](<./House Rules.md#über-chat>) [b](house-rules.de.md) [c](privacy) [d](../leaderboard) [e](#top)",
	)})
	r.get("/play/about/house-rules?lang=ar").expect(t, 200, `<html lang="ar" dir="rtl">`, `<article class="prose" lang="" dir="ltr">`,
		`<h2 id="über-chat">`, `<td align="right">2</td>`, `href="/play/assets/document-1a2b.css"`, `href="/play/?lang=ar"`, `aria-current="page">Rules</a>`)
	r.get("/play/about/house-rules", "Accept-Language", "de").expect(t, 200, `<html lang="de"`, `<article class="prose" lang="de"`, "Regeln</h1>", "Regeln</a>")
	r.get("/play/about/arabic").expect(t, 200, `<html lang="en" dir="ltr">`, "lang=\"ar\" dir=\"rtl\">\n<h1>Named</h1>")
	r.get("/play/about/links").expect(t, 200, `href="/play/about/house-rules#%C3%BCber-chat"`, `href="/play/about/house-rules?lang=de"`, `href="../leaderboard"`, `href="#top"`)
	r.get("/play/about/links?lang=ru").expect(t, 200, `<a href="/play/about/privacy?lang=ru">c</a>`)
	r.get("/play/about").expect(t, 200, `<li><a href="/play/about/links">`)
}

func TestThePrivacyPageFollowsTheSettings(t *testing.T) {
	t.Parallel()
	plain := start(t, app.Config{Replays: replay.Config{MaxAge: 24 * time.Hour}, MapUploads: gallery.Off}).get("/about/privacy")
	plain.expect(t, 200, "<h1>Privacy</h1>", "records no replays", "Kept for up to 1 day.", "takes no new maps", "sends nothing about you", "glimwick_profile",
		fmt.Sprintf("With no recovery code, that is %d days.", store.Retention.GuestProfile/(24*time.Hour)),
	).without(t, "glimwick_access", "on a schedule", "PostgreSQL", "logs every request", "{")
	if plain.header.Get("Set-Cookie") != "" {
		t.Error("reading the page set a cookie")
	}

	const kept = "Kept for up to {days, plural, one {# day} other {# days}}."
	catalogue, _ := json.Marshal([]any{map[string]any{"tag": "ru", "dir": "ltr", "messages": map[string]string{
		kept: "{days, plural, one {# день} few {# дня} many {# дней} other {# дня}}.",
	}}})
	r := start(t, app.Config{
		Bundle:     fstest.MapFS{"languages.json": {Data: catalogue}},
		PagesDir:   writePages(t, t.TempDir(), "Privacy.md", "# Your data\n\nWrite to Ada."),
		Replays:    replay.Config{Dir: t.TempDir(), MaxAge: 23 * 24 * time.Hour, MaxBytes: 1 << 20},
		MapUploads: gallery.Approval,
		Backups:    backup.Config{Dir: t.TempDir(), Every: 6 * time.Hour, Keep: 9},
		Webhooks:   webhook.Config{URLs: []string{"http://127.0.0.1:1/secret-hook"}},
	})
	r.get("/about/privacy").expect(t, 200, "<title>Your data · ", "Write to Ada.", "Each round is recorded", "Kept for up to 23 days.", "looks at each map first", "can send results", "replaces each within 3 days").
		without(t, "<h1>Privacy", "secret-hook")
	r.get("/about/privacy?lang=ru").expect(t, 200, "23 дня.", "90 дней.")
}

func TestAPrivateServersFormLeadsToItsPagesWhichAreOpen(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{HTTP: httpd.Config{Password: "four words, or more", ServerName: "Club"}, PagesDir: writePages(t, t.TempDir(), "imprint.md", "# Imprint")})
	r.get("/").expect(t, 401, " · Club</title>", `href="/about/imprint"`, `href="/about/privacy"`)
	r.get("/about/imprint").expect(t, 200, "Imprint</h1>")
	r.get("/about/privacy").expect(t, 200, httpd.AccessCookie)
}
