package desktop

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimwick/server/internal/store"
)

func TestDataStaysInTheWorkingFolderUnlessThatIsNoPlaceForIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_DATA_HOME", "")
	expect := func(working string, here bool) {
		t.Helper()
		if err := os.MkdirAll(working, 0o700); err != nil {
			t.Fatal(err)
		}
		t.Chdir(working)
		if got := DataDir("data"); (got == "data") != here || !here && !strings.HasPrefix(got, home) {
			t.Errorf("in %s, the data goes to %s", working, got)
		}
	}
	expect(filepath.Join(home, "games"), true)
	if err := os.Remove(filepath.Join(home, "games")); err != nil { // so that not even root can write there
		t.Fatal(err)
	}
	if got := DataDir("data"); !strings.HasPrefix(got, home) {
		t.Errorf("in a folder that cannot be written, the data goes to %s", got)
	}
	expect(filepath.Join(home, "Temp1_glimwick.zip", "glimwick"), false)
	expect(home, false)
	if err := os.MkdirAll(filepath.Join("data", store.FileName), 0o700); err != nil {
		t.Fatal(err)
	}
	expect(home, true)
}

func TestATakenPortIsPassedOver(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	if got := FreeAddr(taken.Addr().String()); got == taken.Addr().String() || !strings.HasPrefix(got, "127.0.0.1:") {
		t.Errorf("got %s", got)
	}
}
