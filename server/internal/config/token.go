package config

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Token returns the admin token. When the operator chose none, it is the one in the data folder,
// made on the first start, and file says where that is.
func (s *Settings) Token() (token, file string, err error) {
	if s.AdminToken != "" {
		return s.AdminToken, "", nil
	}
	file = filepath.Join(s.DataDir, "admin-token")
	text, err := ReadText(file)
	token = strings.TrimSpace(string(text))
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", "", fmt.Errorf("cannot read the admin token: %w; check --data-dir", err)
	case !tokenShape.MatchString(token):
		return "", "", fmt.Errorf("%s does not hold a token; delete it to get a new one", file)
	case token != "":
		return token, file, nil
	}

	token = rand.Text()
	err = os.MkdirAll(s.DataDir, 0o700)
	if err == nil {
		err = os.WriteFile(file, []byte(token+"\n"), 0o600)
	}
	if err != nil {
		return "", "", fmt.Errorf("cannot keep the admin token: %w; set --data-dir to a folder that you can write to", err)
	}
	return token, file, nil
}
