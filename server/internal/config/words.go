package config

import (
	"fmt"

	"glimwick/server/internal/text"
)

// ReadWordList reads the file of the setting word-list. An error names the file.
func ReadWordList(file string) (*text.List, error) {
	source, err := ReadText(file)
	if err != nil {
		return nil, err
	}
	list, err := text.ParseList(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return list, nil
}
