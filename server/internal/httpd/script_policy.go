package httpd

import (
	"crypto/sha256"
	"encoding/base64"
	"strings"
)

// scriptPolicy is what a page's content policy must add for its one inline script, which preloads the
// player's language. page is as it was built, so nothing from a request can be allowed to run.
func scriptPolicy(page string) string {
	_, element, found := strings.Cut(page, `<script id="catalogues"`)
	if !found {
		return ""
	}
	_, script, _ := strings.Cut(element, ">")
	script, _, _ = strings.Cut(script, "</script>")
	sum := sha256.Sum256([]byte(script))
	return "; script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
