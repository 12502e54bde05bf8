package httpd_test

import (
	"os"
	"testing"
	"testing/fstest"
	"time"

	"glimwick/server/internal/app"
	"glimwick/shared/protocol"
)

// translatedBundle has the real page and manifest, so that a change to their English cannot go unnoticed.
func translatedBundle(t *testing.T) fstest.MapFS {
	files := fstest.MapFS{"languages.json": {Data: []byte(`[
		{"tag": "de", "dir": "ltr", "messages": {
			"Join my game of Glimwick": "Spiel <mit>", "{name}’s garden": "Garten von {name}",
			"Glimwick needs JavaScript. Turn it on for this site, and reload.": "Braucht JavaScript.",
			"Gather sparks, knock them out of your friends, and bank them before the round ends.": "Sammle \"Funken\".",
			"Gather sparks, knock them out of your friends, and bank them before the round ends. A party game for the browser.": "Ein Partyspiel."}},
		{"tag": "ru", "dir": "ltr", "messages": {}},
		{"tag": "ar", "dir": "rtl", "messages": {}},
		{"tag": "zh-Hans", "dir": "ltr", "messages": {}}]`)}}
	for name, source := range map[string]string{"index.html": "index.html", "admin.html": "admin.html", "controller.html": "controller.html", "manifest.webmanifest": "public/manifest.webmanifest"} {
		data, err := os.ReadFile("../../../web/" + source)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestAPagesLanguageFollowsTheAddressAndThenTheBrowser(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{Bundle: translatedBundle(t)})
	for _, c := range [][3]string{
		{"/", "", `lang="en" dir="ltr"`},
		{"/", "sv, de-AT;q=0.8, en;q=0.5", `lang="de"`},
		{"/r/ABCDE/controller", "ar", `lang="ar" dir="rtl"`},
		{"/", "en-GB, de", `lang="en"`},
		{"/", "be, kk", `lang="en"`},
		{"/", "zh-CN", `lang="zh-Hans"`},
		{"/", ";;;", `lang="en"`},
		{"/?lang=ar", "de", `lang="ar" dir="rtl"`},
		{"/?lang=en", "de", `lang="en"`},
		{"/?lang=%22%3E", "de", `lang="de"`},
		{"/admin?lang=de", "de", `lang="en"`},
	} {
		r.get(c[0], "Accept-Language", c[1]).expect(t, 200, "<html "+c[2])
	}
	if vary := r.get("/").header.Get("Vary"); vary != "Accept-Language" {
		t.Errorf("the page varies by %q", vary)
	}
}

func TestPreviewsAndTheManifestAreTranslatedAsFarAsTheCatalogueGoes(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{Bundle: translatedBundle(t)})
	r.get("/r/CCCCCC?lang=de").expect(t, 200, `<title>Spiel &lt;mit&gt; · Glimwick</title>`, `og:title" content="Spiel &lt;mit&gt; · Glimwick"`,
		`og:description" content="Open the link`, `content="Ein Partyspiel."`, "Braucht JavaScript.", "/de.manifest.webmanifest")
	r.get("/de.manifest.webmanifest").expect(t, 200, `"lang": "de", "dir": "ltr", "description": "Sammle \"Funken\"."`)
	r.get("/languages.json").expect(t, 404)

	code := r.create(`{"public": true}`)
	r.join(protocol.Hello{Code: code, Name: "Fern"}).admitted(t)
	r.advance(time.Second) // the public list is renewed
	r.get("/r/"+code+"?lang=de").expect(t, 200, `og:title" content="Garten von Fern · Glimwick"`)
	r.get("/api/rooms").expect(t, 200, `"title":"Fern’s garden"`, `"text":"{name}’s garden"`)
}

func TestAnErrorHasItsPartsAndARuleItsTranslations(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	r.get("/api/rules/translations?script=hot-potato@1&lang=de-CH").expect(t, 200, `"Hot Potato":"Heiße Kartoffel"`)
	r.get("/api/games").expect(t, 200, `"id":"king-of-the-beacon","name":"King of the Beacon","script":"king-of-the-beacon@`, `"timed":true,"together":false`)
	r.get("/api/rules/translations?script=gone@1&lang=de").expect(t, 200, `{}`)
	r.get("/api/rules/translations?script=hot-potato@1&lang=!").expect(t, 400, `"error":"\"!\" is no language tag`,
		`"parts":[{"name":"","kind":2,"text":"{typed} is no language tag`, `{"name":"typed","kind":0,"text":"\"!\""`)
}
