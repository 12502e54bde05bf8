package about

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/server/internal/config"
)

const (
	// maxPages bounds the footer, and maxFiles the pages in all their languages.
	maxPages     = 20
	maxFiles     = 200
	maxFileBytes = 256 << 10
	// rescanAfter is how old the last look at the folder may be when a page is asked for.
	rescanAfter = time.Second
)

// versions are one page's files, by language. That of a file whose name has none is "".
type versions map[string]*page

// in returns the version in a language, or else the one for all, the English one or the first.
func (v versions) in(language string) *page {
	for _, wanted := range []string{language, "", "en"} {
		if v[wanted] != nil {
			return v[wanted]
		}
	}
	return v[slices.Min(slices.Collect(maps.Keys(v)))]
}

func (v versions) titles() map[string]string {
	titles := map[string]string{"": v.in("").title}
	for language, page := range v {
		titles[language] = page.title
	}
	return titles
}

// A folder is the operator's pages, which follow their files.
type folder struct {
	dir   string
	log   *slog.Logger
	now   func() time.Time
	pages atomic.Pointer[map[string]versions]

	// scanning guards the rest.
	scanning  sync.Mutex
	scannedAt time.Time
	// files are the last good reading of each, by file name.
	files map[string]file
	// logged are the last scan's problems, so that each is logged once.
	logged []string
}

type file struct {
	info fs.FileInfo
	page *page
}

func openFolder(dir string, log *slog.Logger, now func() time.Time) (*folder, error) {
	f := &folder{dir: dir, log: log, now: now, scannedAt: now()}
	f.pages.Store(&map[string]versions{})
	if dir == "" {
		return f, nil
	}
	problems, err := f.scan()
	if err != nil {
		return nil, fmt.Errorf("--pages needs a folder of Markdown files that the server can read: %w", err)
	}
	f.report(problems)
	return f, nil
}

// CheckFolder reads a folder as a start does, and returns how many pages it has and what would be logged.
func CheckFolder(dir string) (pages int, problems []string, err error) {
	f, err := openFolder(dir, slog.New(slog.DiscardHandler), time.Now)
	if err != nil {
		return 0, nil, err
	}
	return len(*f.pages.Load()), f.logged, nil
}

// current returns the pages by name. One caller looks at the folder again, and the others do not wait for it.
func (f *folder) current() map[string]versions {
	if f.dir != "" && f.scanning.TryLock() {
		defer f.scanning.Unlock()
		if now := f.now(); now.Sub(f.scannedAt) >= rescanAfter {
			f.scannedAt = now
			problems, err := f.scan()
			if err != nil {
				problems = []string{err.Error() + "; the pages stay as they were"}
			}
			f.report(problems)
		}
	}
	return *f.pages.Load()
}

func (f *folder) report(problems []string) {
	for _, problem := range problems {
		if !slices.Contains(f.logged, problem) {
			f.log.Warn("a file in --pages cannot be used", "cause", problem)
		}
	}
	f.logged = problems
}

// scan reads the files that have changed. One that has become unreadable keeps its last good text.
func (f *folder) scan() (problems []string, err error) {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return nil, err
	}
	pages, files := map[string]versions{}, map[string]file{}
	for _, entry := range entries {
		if droppings.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(f.dir, entry.Name())
		name, language := splitName(entry.Name())
		var problem error
		switch {
		case entry.IsDir():
			problem = errors.New("folders inside the folder are not read")
		case !markdownEnding.MatchString(entry.Name()):
			problem = errors.New("only Markdown is served: save it as plain text, with a name that ends in .md")
		case name == "":
			problem = errors.New("its name needs a letter or a digit")
		case pages[name][language] != nil:
			problem = fmt.Errorf("%s is /about/%s already; rename or remove one", pages[name][language].file, name)
		case pages[name] == nil && len(pages) == maxPages, len(files) == maxFiles:
			problem = fmt.Errorf("there may be %d pages, in %d files", maxPages, maxFiles)
		default:
			var read file
			if read, problem = f.read(path, f.files[entry.Name()]); read.page != nil {
				if pages[name] == nil {
					pages[name] = versions{}
				}
				files[entry.Name()], pages[name][language] = read, read.page
			}
		}
		if _, named := errors.AsType[*config.TextError](problem); named {
			problems = append(problems, problem.Error())
		} else if problem != nil {
			problems = append(problems, path+": "+problem.Error())
		}
	}
	f.files = files
	f.pages.Store(&pages)
	return problems, nil
}

// read returns last if the file has not changed, or with an error.
func (f *folder) read(path string, last file) (file, error) {
	target, err := f.resolve(path)
	if err != nil {
		return last, err
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return last, err
	case !info.Mode().IsRegular():
		return last, errors.New("it is not a file")
	case info.Size() > maxFileBytes:
		return last, fmt.Errorf("it is larger than the limit of %d KiB", maxFileBytes>>10)
	case last.page != nil && os.SameFile(info, last.info) && info.Size() == last.info.Size() && info.ModTime().Equal(last.info.ModTime()):
		return last, nil
	}
	source, err := config.ReadText(target)
	switch {
	case err != nil:
		return last, err
	case strings.TrimSpace(string(source)) == "":
		return last, errors.New("it is empty")
	case strings.HasPrefix(string(source), `{\rtf`):
		return last, errors.New("it is rich text; save it as plain text")
	}
	return file{info, parsePage(filepath.Base(path), source)}, nil
}

// resolve follows links that stay inside the folder, as those of a Kubernetes ConfigMap do. Any other could publish a secret.
func (f *folder) resolve(path string) (string, error) {
	var resolved [2]string
	for i, name := range []string{f.dir, path} {
		absolute, err := filepath.Abs(name)
		if err == nil {
			resolved[i], err = filepath.EvalSymlinks(absolute)
		}
		if err != nil {
			return "", err
		}
	}
	if inside, err := filepath.Rel(resolved[0], resolved[1]); err != nil || !filepath.IsLocal(inside) {
		return "", errors.New("it is a link that leads out of the folder; put a copy there")
	}
	return resolved[1], nil
}
