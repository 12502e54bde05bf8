package config

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"glimwick/server/internal/datadir"
)

// TokenFile is in the data folder.
const TokenFile = "admin-token"

// KeptToken is Token that makes none: token is "" before the first start.
func (s *Settings) KeptToken() (token, file string, err error) {
	if s.AdminToken != "" {
		return s.AdminToken, "", nil
	}
	file = filepath.Join(s.DataDir, TokenFile)
	if err := datadir.CheckLink(s.DataDir, file); err != nil {
		return "", "", err
	}
	text, err := ReadText(file)
	token = strings.TrimSpace(string(text))
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", "", fmt.Errorf("cannot read the admin token: %w; check --data-dir", cmp.Or(datadir.CheckWritable(file), err))
	case !tokenShape.MatchString(token):
		return "", "", fmt.Errorf("%s does not hold a token; delete it to get a new one", file)
	}
	return token, file, nil
}

// Token returns the admin token. When the operator chose none, it is the one in the data folder,
// made on the first start, and file says where that is.
func (s *Settings) Token() (token, file string, err error) {
	token, file, err = s.KeptToken()
	if err != nil || token != "" {
		return token, file, err
	}
	token = rand.Text()
	if err := s.keepToken(token); err != nil {
		return "", "", fmt.Errorf("cannot keep the admin token: %w; set --data-dir to a folder that you can write to", err)
	}
	return token, file, nil
}

func (s *Settings) keepToken(token string) error {
	folder, err := datadir.Open(s.DataDir, s.DataDir)
	if err != nil {
		return err
	}
	defer folder.Close()
	file, err := folder.OpenFile(TokenFile, os.O_CREATE|os.O_TRUNC|os.O_WRONLY)
	if err != nil {
		return err
	}
	_, err = file.WriteString(token + "\n")
	return errors.Join(err, file.Close())
}
