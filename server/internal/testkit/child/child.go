// Package child runs a server in a process of its own, for a test or a benchmark that signals, limits or times it.
package child

import (
	"bufio"
	"errors"
	"os/exec"
	"regexp"
)

// ErrNoLink means that the process closed its output, as it does by ending, before it had printed a link.
var ErrNoLink = errors.New("the server printed no link")

var link = regexp.MustCompile(`https?://\S+`)

// Start starts a command that runs `glimwick serve`, and returns the first link that it prints, which ends in a slash.
// By then the server has restored its rooms. The caller stops the process and waits for it, also after ErrNoLink.
func Start(command *exec.Cmd) (url string, err error) {
	out, err := command.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := command.Start(); err != nil {
		return "", err
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if url := link.FindString(lines.Text()); url != "" {
			return url, nil
		}
	}
	return "", ErrNoLink
}
