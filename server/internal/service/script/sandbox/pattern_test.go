package sandbox

import (
	"regexp"
	"testing"

	"github.com/yuin/gopher-lua/pm"
)

// unlike matches where gopher-lua's patterns are known to differ from Lua's, and so are no yardstick.
var unlike = regexp.MustCompile(`%[^adlsuw]|%$|[\[\]\x80-\x{10ffff}]|(^|[*+?()^-])[*+?-]|.\^|\$.`)

func FuzzPatternsMatchAsTheLibrarysDo(f *testing.F) {
	for _, seed := range [][2]string{{"(%a+)%s*=%s*(.-)$", "key = value"}, {"^a?b-()c*", "abbc"}, {"%b()%f[%w]%1", "(a)b"}, {"[^%d-x]+", "a-1"}, {"((", ""}, {"()%11", "key"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, source, text string) {
		p, err := parsePattern(source)
		if err != nil {
			return
		}
		const spent = "spent"
		defer func() {
			if cause := recover(); cause != nil && cause != spent {
				panic(cause)
			}
		}()
		fuel := 10_000
		m := &search{pattern: p, text: text, charge: func(n int) {
			fuel -= n
			if fuel < 0 {
				panic(spent)
			}
		}}
		found := m.find(0)
		if found {
			captured(m)
		}
		if unlike.MatchString(source) { // on some of these, such as the last seed, the library panics
			return
		}
		if theirs, err := pm.Find(source, []byte(text), 0, 1); err == nil {
			if found != (len(theirs) == 1) || found && (m.start != theirs[0].Capture(0) || m.end != theirs[0].Capture(1)) {
				t.Errorf("%q in %q: found %v at %d..%d, and the library %v", source, text, found, m.start, m.end, theirs)
			}
		}
	})
}
