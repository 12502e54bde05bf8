package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/text/encoding/unicode"
)

func parse(t *testing.T, args ...string) (*Settings, *kong.Context) {
	t.Helper()
	var cli struct {
		Serve Settings `cmd:""`
	}
	command, err := kong.Must(&cli, Decimal).Parse(append([]string{"serve"}, args...))
	if err != nil {
		t.Fatal(err)
	}
	return &cli.Serve, command
}

// load reads file as glimwick.toml in an empty working folder.
func load(t *testing.T, file string, args ...string) (*Settings, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "glimwick.toml", file)
	s, command := parse(t, append([]string{"--config", "glimwick.toml"}, args...)...)
	return s, s.Load(command)
}

func mustLoad(t *testing.T, file string, args ...string) *Settings {
	t.Helper()
	s, err := load(t, file, args...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := ReadText(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAFlagBeatsTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	t.Setenv("GLIMWICK_BOTS", "2")
	t.Setenv("GLIMWICK_MAX_ROOMS", "20")
	t.Setenv("GLIMWICK_TICK_RATE", "")
	t.Setenv("GLIMWICK_TRUSTED_PROXY", "10.1.2.3/8, ::1")
	s := mustLoad(t, "bots = 3\nmax-rooms = 30\ntick_rate = 60\ntrusted-proxy = ['127.0.0.1']", "--bots", "6")
	got := []any{s.Bots, s.MaxRooms, s.TickRate, s.TrustedProxy, s.IdleTimeout}
	if want := []any{6, 20, 60, []string{"10.0.0.0/8", "::1/128"}, 5 * time.Minute}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPathsInAFileStartFromItsFolder(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "s.toml"), `word-list = "words.txt"`)
	t.Setenv("GLIMWICK_CONFIG", filepath.Join(folder, "s.toml"))
	t.Setenv("GLIMWICK_DATA_DIR", "here")
	s, command := parse(t)
	if err := s.Load(command); err != nil || s.WordList != filepath.Join(folder, "words.txt") || s.DataDir != "here" {
		t.Errorf("word list %q, data folder %q, error %v", s.WordList, s.DataDir, err)
	}
}

func TestAMistakeInTheFileNamesItsLineAndTheFix(t *testing.T) {
	for line, want := range map[string]string{
		`tickrate = 30`:                    `unknown setting "tickrate"; did you mean tick-rate?`,
		`colour = "red"`:                   "--help` lists them all",
		`tick-rate = 25`:                   `tick-rate cannot be "25"; use 20, 30 or 60`,
		`bots = "many"`:                    "use a whole number from 0 to",
		`bots = 2.5`:                       "use a whole number from 0 to",
		`bots = [1, 2]`:                    "takes one value",
		`round-seconds = 29`:               "from 30 to 600",
		`idle-timeout = 300`:               "with its unit",
		`addr = "localhost"`:               "such as :8080",
		`addr = ":70000"`:                  "such as :8080",
		`addr = :8080`:                     "straight quotes",
		`addr = “:8080”`:                   "straight quotes",
		`base-path = "/a/../b"`:            "such as /play/",
		`base-path = '/"><script>'`:        "such as /play/",
		`public-url = "example.com"`:       "such as https://",
		`trusted-proxy = ["nginx"]`:        "addresses or ranges",
		`allowed-origin = "*"`:             "no wildcard",
		`allowed-origin = "https://a.b/c"`: "no path",
		`data-dir = "C:\Users\me"`:         "single quotes",
		`data-dir = "C:\temp\new"`:         "single quotes",
		`tls-cert = "cert.pem"`:            "set tls-key too",
		`[server]`:                         "remove the line [server]",
		`max_rooms = 6`:                    "set twice",
		`config = "other.toml"`:            "cannot name another",
		"version = 2\nnovelty = 1":         "upgrade Glimwick",
		"# caf\xe9":                        "save the file as UTF-8",
	} {
		_, err := load(t, "# Mine\nmax-rooms = 5\n"+line+"\n")
		if err == nil || !strings.Contains(err.Error(), "glimwick.toml:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 3 and %q", line, err, want)
		}
	}
}

func TestAMistakeElsewhereNamesTheFlagOrVariableButNeverTheToken(t *testing.T) {
	if _, err := load(t, "", "--broadcast-every", "0"); err == nil || !strings.HasPrefix(err.Error(), `--broadcast-every cannot be "0"`) {
		t.Errorf("flag: %v", err)
	}
	t.Setenv("GLIMWICK_ADMIN_TOKEN", "open sesame")
	if _, err := load(t, ""); err == nil || !strings.HasPrefix(err.Error(), "GLIMWICK_ADMIN_TOKEN ") || strings.Contains(err.Error(), "sesame") {
		t.Errorf("variable: %v", err)
	}
}

func TestAClusterSettingNamesWhatItNeedsAndNoPassword(t *testing.T) {
	const nats, database = "--nats-url=me:sesame@a,tls://b:4222", "--database-url=postgres://db/game"
	for want, args := range map[string][]string{
		"--nats-url needs database-url":      {nats},
		"--nats-url cannot be used":          {"--nats-url=http://me:sesame@a", database},
		"--nats-cert needs nats-key":         {nats, database, "--nats-cert=a.pem"},
		"--tls-cert needs node-url":          {nats, database, "--tls-cert=a.pem", "--tls-key=b.pem"},
		"--node-url needs nats-url":          {"--node-url=http://a"},
		"--node-public-url needs public-url": {nats, database, "--node-public-url=https://a"},
		"--node-public-url must be https":    {nats, database, "--node-public-url=http://a", "--public-url=https://b"},
	} {
		if _, err := load(t, "", args...); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%q: %v", args, err)
		}
	}
	if s, err := load(t, "", nats, database); err != nil || strings.Join(s.NATSURL, " ") != "nats://me:sesame@a tls://b:4222" {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestOnlyAVariableThatLooksMisspeltIsPointedOut(t *testing.T) {
	t.Setenv("GLIMWICK_TICKRATE", "30")
	t.Setenv("GLIMWICK_BOTS", "3")
	t.Setenv("GLIMWICK_PORT", "tcp://10.0.0.1:8080")
	_, command := parse(t)
	if got := StrayVariables(command); len(got) != 1 || !strings.HasSuffix(got[0], "did you mean GLIMWICK_TICK_RATE?") {
		t.Errorf("got %q", got)
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "bots = 3\n# für alle\ndata-dir = 'Spiele/größer'\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	wide := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(windows)
		return text
	}
	for name, file := range map[string]string{
		"clean":          clean,
		"Notepad":        "\ufeff" + windows,
		"a web page":     strings.NewReplacer(" = ", "\u00a0=\u00a0", "\n", "\u00a0\n\u00a0").Replace(clean),
		"old Mac":        strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell":     wide(unicode.LittleEndian, unicode.UseBOM),
		"big-endian":     wide(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, no BOM": wide(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		if s, err := load(t, file); err != nil || s.Bots != 3 || s.DataDir != filepath.FromSlash("Spiele/größer") {
			t.Errorf("%s: bots %d, folder %q, error %v", name, s.Bots, s.DataDir, err)
		}
	}
}

func TestAddressesAreTakenAsPeopleWriteThem(t *testing.T) {
	for file, want := range map[string][2]string{
		`base-path = "play"`:                                  {"/play/", ""},
		`public-url = "https://Example.com:443/play"`:         {"/play/", "https://example.com/play/"},
		`public-url = "http://bu\u0308cher.example:81"`:       {"/", "http://xn--bcher-kva.example:81/"},
		"public-url = 'https://a.test'\nbase-path = '/b/c'":   {"/b/c/", "https://a.test/b/c/"},
		"public-url = 'https://[::1]:8/b/'\nbase-path = '/b'": {"/b/", "https://[::1]:8/b/"},
	} {
		if s := mustLoad(t, file); [2]string{s.BasePath, s.PublicURL} != want {
			t.Errorf("%s: got %q and %q, want %q", file, s.BasePath, s.PublicURL, want)
		}
	}
	s := mustLoad(t, "addr = 9000\nallowed-origin = ['https://A.test:443/', 'b.test:8443']")
	if s.Addr != ":9000" || !reflect.DeepEqual(s.AllowedOrigin, []string{"a.test", "b.test:8443"}) {
		t.Errorf("got %q and %q", s.Addr, s.AllowedOrigin)
	}
	if _, err := load(t, "public-url = 'https://a.test/x'\nbase-path = '/y'"); err == nil || !strings.Contains(err.Error(), "make them the same") {
		t.Errorf("two different paths: %v", err)
	}
}

func TestTheExampleShowsEverySettingAtItsDefault(t *testing.T) {
	example := read(t, "../../deploy/glimwick.toml")
	_, command := parse(t)
	for _, flag := range command.Selected().Flags {
		if flag.Name != "config" && !strings.Contains(example, "\n#"+flag.Name+" = ") {
			t.Errorf("the example lacks %s", flag.Name)
		}
	}
	uncommented := regexp.MustCompile(`(?m)^#([a-z])`).ReplaceAllString(example, "$1")
	if got, want := mustLoad(t, uncommented), mustLoad(t, ""); !reflect.DeepEqual(got, want) {
		t.Errorf("the example gives\n%+v\nand the defaults are\n%+v", got, want)
	}
}

func TestATokenIsMadeOnceAndKeptPrivate(t *testing.T) {
	s := Settings{DataDir: filepath.Join(t.TempDir(), "new", "data")}
	first, file, err := s.Token()
	if err != nil || len(first) < 26 {
		t.Fatalf("token %q, error %v", first, err)
	}
	if info, _ := os.Stat(file); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", info.Mode())
	}
	if again, _, _ := s.Token(); again != first {
		t.Errorf("the second start got %q, the first %q", again, first)
	}
	write(t, file, "\ufeffedited-in-notepad\r\n")
	if edited, _, _ := s.Token(); edited != "edited-in-notepad" {
		t.Errorf("the edited file gave %q", edited)
	}
	s.AdminToken = "chosen"
	if token, file, _ := s.Token(); token != "chosen" || file != "" {
		t.Errorf("the operator's choice gave %q from %q", token, file)
	}
}

func TestTheDocsListEverySettingWithItsDefault(t *testing.T) {
	docs := read(t, "../../../docs/settings.md")
	_, command := parse(t)
	for _, flag := range command.Selected().Flags {
		row := "| `--" + flag.Name + "` | |"
		if flag.HasDefault {
			row = "| `--" + flag.Name + "` | `" + flag.Default + "` |"
		}
		if !strings.Contains(docs, row) {
			t.Errorf("docs/settings.md has no row that begins %s", row)
		}
	}
}

func TestALeadingZeroDoesNotMakeANumberOctal(t *testing.T) {
	t.Setenv("GLIMWICK_BOTS", "010")
	s := mustLoad(t, "replay-days = '090'\nmax-rooms = 1_000\nreplay-mb = 0", "--round-seconds", "060")
	if s.RoundSeconds != 60 || s.Bots != 10 || s.ReplayDays != 90 || s.MaxRooms != 1000 || s.ReplayMB != 0 {
		t.Errorf("got %+v", s)
	}
}
