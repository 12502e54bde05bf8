// Package must ends a test at an error that it does not expect.
package must

import "testing"

// Succeed fails the test unless err is nil.
func Succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Get returns a call's value, and panics at its error. Go allows no other argument, such as the test, beside a call with two results.
func Get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
