package schematest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"glimwick/shared/motion"
)

type sample struct {
	Count   int            `json:"N"`
	Pressed motion.Buttons `json:"Buttons"`
	Next    []*sample      `json:"Next,omitempty"`
	Scratch int            `json:"-"`
}

const samplePinned = `S object
S.Buttons int
S.Buttons = 1 ButtonMove
S.Buttons = 2 ButtonThrow
S.Buttons = 4 ButtonDash
S.Buttons = 8 ButtonFlare
S.N int
S.Next[] like:S
`

// failure records why Pin stopped the test.
type failure struct {
	testing.TB
	message string
}

func (f *failure) Fatal(args ...any) { f.Fatalf("%s", fmt.Sprint(args...)) }

func (f *failure) Fatalf(format string, args ...any) {
	f.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

// pin returns Pin's complaint about a file with that text, and the file's text afterwards.
func pin(t *testing.T, text string, update bool, root any) (complaint, after string) {
	file := filepath.Join(t.TempDir(), "sample.schema")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	f, done := &failure{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		Pin(f, file, update, map[string]any{"S": root})
	}()
	<-done
	written, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return f.message, string(written)
}

func TestAnUpdateAddsWhatIsNewAndFollowsARenamedConstant(t *testing.T) {
	_, whole := pin(t, "", true, sample{})
	for line := range strings.Lines(samplePinned) {
		if !strings.Contains(whole, line) || strings.Contains(whole, "Scratch") {
			t.Fatalf("want %q, and no Scratch, in:\n%s", line, whole)
		}
	}
	for _, old := range []string{strings.Replace(whole, "S.N int\n", "", 1), strings.Replace(whole, "ButtonDash", "ButtonSprint", 1)} {
		if complaint, _ := pin(t, old, false, sample{}); !strings.Contains(complaint, "-update") {
			t.Errorf("without an update: %q", complaint)
		}
		if complaint, after := pin(t, old, true, sample{}); complaint != "" || after != whole {
			t.Errorf("with an update: %q, and the file is\n%s", complaint, after)
		}
	}
}

func TestNotEvenAnUpdateChangesWhatIsPinned(t *testing.T) {
	for want, edit := range map[string]*strings.Replacer{
		"S.Count is not stored any more":                      strings.NewReplacer("S.N ", "S.Count "),
		"S.N is stored as int, and was string":                strings.NewReplacer("S.N int", "S.N string"),
		"no constant for the number 3":                        strings.NewReplacer("= 8", "= 3"),
		"the number 1 means ButtonMove, and meant ButtonDash": strings.NewReplacer("Move", "Dash", "Dash", "Move"),
	} {
		old := edit.Replace(samplePinned)
		if complaint, after := pin(t, old, true, sample{}); !strings.Contains(complaint, want) || after != old {
			t.Errorf("got %q, want %q and the file unchanged", complaint, want)
		}
	}
}

func TestEveryFieldNeedsAStoredNameOfItsOwn(t *testing.T) {
	type untagged struct{ Flame int }
	type twice struct {
		sample
		Number int `json:"N"`
	}
	for want, root := range map[string]any{"untagged.Flame has no stored name": untagged{}, "two fields are stored as S.N": twice{}} {
		if complaint, _ := pin(t, "", true, root); !strings.Contains(complaint, want) {
			t.Errorf("got %q, want %q", complaint, want)
		}
	}
}
