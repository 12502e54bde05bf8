package main

import "testing"

func TestGeneratedFilesAreUpToDate(t *testing.T) {
	files, err := generate()
	if err == nil {
		err = files.Check()
	}
	if err != nil {
		t.Error(err)
	}
}
