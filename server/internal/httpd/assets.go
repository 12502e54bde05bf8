package httpd

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

// Site is the web bundle, which never changes. Its assets are served from where they lie, which is inside the binary,
// so that they take no heap.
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
	open   func() (io.ReadSeeker, error)
	// etag reads the file on its first call.
	etag func() string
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

// ReadSite reads a bundle's pages, and lists its assets. Its files must be able to seek, and need no
// closing, as those of an embed.FS. serverName is for the app's manifests.
func ReadSite(bundle fs.FS, serverName string) (*Site, error) {
	s := &Site{pages: map[string]string{}, assets: map[string][]variant{}}
	read := map[string][]byte{} // the files that the server itself needs
	err := fs.WalkDir(bundle, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		kind := path.Ext(name)
		if kind == ".html" || name == languagesFile || name == manifestFile {
			read[name], err = fs.ReadFile(bundle, name)
		}
		if kind == ".html" {
			s.pages[name] = string(read[name])
		} else if kind != ".br" && kind != ".gz" && name != languagesFile {
			s.assets[name] = variantsOf(bundle, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	s.build = fingerprint(read[GamePage])
	s.languages, err = readLanguages(read[languagesFile])
	for _, l := range s.languages.list {
		if english := read[manifestFile]; english != nil {
			manifest := l.manifest(english, cmp.Or(serverName, gameName))
			s.assets[l.manifestName()] = []variant{{
				open: func() (io.ReadSeeker, error) { return bytes.NewReader(manifest), nil },
				etag: func() string { return etagOf(manifest) },
			}}
		}
	}
	return s, err
}

func variantsOf(bundle fs.FS, name string) (variants []variant) {
	for _, coding := range codings {
		file := name + coding.suffix
		if _, err := fs.Stat(bundle, file); err != nil {
			continue
		}
		open := func() (io.ReadSeeker, error) {
			opened, err := bundle.Open(file)
			if err != nil {
				return nil, err
			}
			return opened.(io.ReadSeeker), nil
		}
		etag := sync.OnceValue(func() string {
			data, _ := fs.ReadFile(bundle, file) // it has just been opened
			return etagOf(data)
		})
		variants = append(variants, variant{coding.name, open, etag})
	}
	return variants
}

func etagOf(data []byte) string { return `"` + fingerprint(data) + `"` }

func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// entry returns the asset that was built from an entry of vite.config.ts, whose name has gained a hash, or "".
func (s *Site) entry(name, extension string) string {
	for asset := range s.assets {
		if strings.HasPrefix(asset, "assets/"+name+"-") && path.Ext(asset) == extension {
			return asset
		}
	}
	return ""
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
			content, err := v.open()
			if err != nil {
				return err
			}
			header.Set("ETag", v.etag())
			http.ServeContent(c.Response(), c.Request(), "", time.Time{}, content)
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
