package doctor

// This file checks the settings, and the files of the operator's that they name.

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"glimwick/server/internal/config"
	"glimwick/server/internal/httpd/about"
	"glimwick/server/internal/service/script"
)

// maxListed is the most problems of one kind that are shown.
const maxListed = 10

func (e *examination) settings() []Finding {
	s := e.Settings
	var problems []Finding
	for _, fault := range e.Faults {
		f := found(Broken, "%v", fault.Err)
		if errors.Is(fault.Err, fs.ErrPermission) {
			f = f.fix("run this as the server's user, or with sudo")
		}
		problems = append(problems, f)
	}
	for _, stray := range e.Strays {
		problems = append(problems, found(Warning, "%s", stray))
	}
	for _, weak := range s.WeakSecrets(s.AdminToken) {
		problems = append(problems, found(Warning, "%s", weak.Problem).fix("%s", weak.Fix))
	}
	if strings.HasPrefix(s.PublicURL, "https:") && !e.Settings.SpeaksTLS() && len(s.TrustedProxy) == 0 {
		problems = append(problems, found(Warning, "public-url is https, so a proxy is in front, and none is trusted: all players would share its limits and bans").
			fix("set --trusted-proxy to the proxy's address"))
	}
	if s.Config == "" {
		return orElse(problems, found(OK, "the flags and variables are valid; there is no settings file"))
	}
	return orElse(problems, found(OK, "%s, the flags and the variables are valid", s.Config))
}

func (e *examination) wordList(context.Context) []Finding {
	file := e.Settings.WordList
	if file == "" {
		return nil
	}
	list, err := config.ReadWordList(file)
	if err != nil {
		return []Finding{found(Broken, "%v", err).fix("check --word-list")}
	}
	return orElse(append(e.hiddenFromServer(file), listed(Warning, list.Warnings)...), found(OK, "%s is read", file))
}

func (e *examination) scripts(context.Context) []Finding {
	dir := e.Settings.Scripts
	if dir == "" {
		return nil
	}
	library, err := script.Open(script.Config{Dir: dir})
	if err != nil {
		return []Finding{found(Broken, "%v", err).fix("make the folder, or check --scripts")}
	}
	var failures []string
	loaded := 0
	for _, status := range library.Statuses() {
		if status.LoadError != nil {
			failures = append(failures, status.LoadError.Error())
		} else if !status.BuiltIn {
			loaded++
		}
	}
	return orElse(append(e.hiddenFromServer(dir), listed(Broken, failures)...), found(OK, "all in %s load: %d", dir, loaded))
}

func (e *examination) pages(context.Context) []Finding {
	dir := e.Settings.Pages
	if dir == "" {
		return nil
	}
	pages, problems, err := about.CheckFolder(dir)
	if err != nil {
		return []Finding{found(Broken, "%v", err)}
	}
	return orElse(append(e.hiddenFromServer(dir), listed(Warning, problems)...), found(OK, "all in %s are served: %d", dir, pages))
}

// listed makes a finding of each of the first few texts.
func listed(level Level, texts []string) (findings []Finding) {
	for _, text := range texts[:min(len(texts), maxListed)] {
		findings = append(findings, found(level, "%s", text))
	}
	if len(texts) > maxListed {
		findings = append(findings, found(level, "and %d more", len(texts)-maxListed))
	}
	return findings
}
