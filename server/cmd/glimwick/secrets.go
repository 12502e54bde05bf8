package main

import (
	"regexp"
	"slices"
	"strings"
)

const passwordFlag = "--server-password"

// credentials matches the user and password of a URL.
var credentials = regexp.MustCompile(`://.*@`)

// withoutSecrets cleans an error of kong's, which quotes an argument that is out of place, and may well end up in a log.
func withoutSecrets(failure string, args []string) string {
	quoted := strings.FieldsFunc(failure, func(r rune) bool { return strings.ContainsRune(` ",`, r) })
	inPassword := false
	for _, arg := range args {
		switch {
		case strings.HasPrefix(arg, "--"):
			inPassword = strings.HasPrefix(arg, passwordFlag)
		case inPassword && slices.Contains(quoted, strings.Trim(arg, ",")):
			return "a password with spaces or a leading dash must be written as " + passwordFlag + "='its words'"
		}
	}
	return credentials.ReplaceAllString(failure, "://...@")
}
