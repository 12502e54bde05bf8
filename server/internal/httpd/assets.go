package httpd

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

// Site is the web bundle, read once and never changed.
type Site struct {
	// build names the bundle. The game's page names each hashed asset, so its own hash covers them all.
	build     string
	pages     map[string]string
	assets    map[string][]variant // the smallest first, and the plain one last
	languages languages
}

// variant is an asset in one content coding.
type variant struct {
	coding string // empty for the plain file
	data   []byte
	etag   string
}

// codings are the twins that web/precompress makes, the smallest first.
var codings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}, {"", ""}}

// contentTypes come before the machine's own table, which may lack them or, on Windows, be wrong.
var contentTypes = map[string]string{
	".js":          "text/javascript; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".svg":         "image/svg+xml",
	".woff2":       "font/woff2",
	".txt":         "text/plain; charset=utf-8",
	".webmanifest": "application/manifest+json",
}

// ReadSite reads a bundle into memory.
func ReadSite(bundle fs.FS) (*Site, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(bundle, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			files[name], err = fs.ReadFile(bundle, name)
		}
		return err
	})
	s := &Site{build: fingerprint(files[GamePage]), pages: map[string]string{}, assets: map[string][]variant{}}
	if err != nil {
		return nil, err
	}
	s.languages, err = readLanguages(files[languagesFile])
	delete(files, languagesFile)
	for _, l := range s.languages.list {
		if english := files[manifestFile]; english != nil && l.messages != nil {
			files[l.manifestName()] = l.manifest(english)
		}
	}
	for name, data := range files {
		switch path.Ext(name) {
		case ".br", ".gz":
		case ".html":
			s.pages[name] = string(data)
		default:
			for _, coding := range codings {
				if data, found := files[name+coding.suffix]; found {
					s.assets[name] = append(s.assets[name], variant{coding.name, data, `"` + fingerprint(data) + `"`})
				}
			}
		}
	}
	return s, err
}

func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// Build names the bundle.
func (s *Site) Build() string { return s.build }

func (s *Site) mount(e *echo.Echo) {
	for name, variants := range s.assets {
		e.Match(Reading, "/"+name, assetHandler(name, variants))
	}
}

func assetHandler(name string, variants []variant) echo.HandlerFunc {
	kind := cmp.Or(contentTypes[path.Ext(name)], mime.TypeByExtension(path.Ext(name)), echo.MIMEOctetStream)
	caching := "no-cache" // kept, but checked by its ETag
	if strings.HasPrefix(name, "assets/") {
		caching = "public, max-age=31536000, immutable" // the name holds a hash of the content
	}
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Type", kind)
		header.Set("Cache-Control", caching)
		header.Set("Vary", "Accept-Encoding")
		for _, v := range variants {
			if v.coding != "" {
				if !Accepts(c.Request(), v.coding) {
					continue
				}
				header.Set("Content-Encoding", v.coding)
			}
			header.Set("ETag", v.etag)
			http.ServeContent(c.Response(), c.Request(), "", time.Time{}, bytes.NewReader(v.data))
			break
		}
		return nil
	}
}

// Accepts reports whether Accept-Encoding names the coding without ruling it out by q=0.
func Accepts(r *http.Request, coding string) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, parameters, _ := mime.ParseMediaType(offer); name == coding {
			weight, err := strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64)
			return err == nil && weight > 0
		}
	}
	return false
}
