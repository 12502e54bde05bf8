package main

import (
	"strings"
	"testing"
	"time"
)

var noon = time.Date(2030, 5, 6, 12, 0, 0, 0, time.UTC)

func TestAnyVersionIsSpeltAsEachFormatWants(t *testing.T) {
	for _, c := range []struct{ name, tag, packaged string }{
		{"v1.2.3", "v1.2.3", "1.2.3"},
		{"2", "2", "2"},
		{"v1.2.3-dirty", "v1.2.3-dirty", "1.2.3+dirty"},
		{"v1.2.3-rc.1", "v1.2.3-rc.1", "1.2.3~rc.1"},
		{"v1.2.3-14-gabc1234", "v1.2.3-14-gabc1234", "1.2.3+git14.gabc1234"},
		{"v1.2.3-rc.1-4-gabc1234-dirty", "v1.2.3-rc.1-4-gabc1234-dirty", "1.2.3~rc.1+git4.gabc1234+dirty"},
		{"1.2.3+build_7", "1.2.3-build_7", "1.2.3+build.7"},
		{"release/1.2", "release-1.2", "1.2"},
		{"42eb0e8", "42eb0e8", "0~20300506120000.42eb0e8"},
		{"1234567-dirty", "1234567-dirty", "0~20300506120000.1234567.dirty"},
		{"dev", "dev", "0~20300506120000.dev"},
		{"../my build:é", "my-build--", "0~20300506120000.my.build"},
	} {
		if v := (version{c.name, noon}); v.tag() != c.tag || v.forPackages() != c.packaged {
			t.Errorf("%s is tagged %s and packaged as %s, want %s and %s", c.name, v.tag(), v.forPackages(), c.tag, c.packaged)
		}
	}
}

func TestAVersionOrADateThatCannotBeUsedIsNamed(t *testing.T) {
	for _, name := range []string{"", "...", "it's", strings.Repeat("1", longestVersion+1)} {
		if _, err := newVersion(name); err == nil || !strings.Contains(err.Error(), "VERSION cannot be") {
			t.Errorf("%q: got %v", name, err)
		}
	}
	t.Setenv("SOURCE_DATE_EPOCH", "yesterday")
	if _, err := newVersion("v1"); err == nil || !strings.Contains(err.Error(), "SOURCE_DATE_EPOCH cannot be") {
		t.Errorf("got %v", err)
	}
	t.Setenv("SOURCE_DATE_EPOCH", "1904299200")
	if v, err := newVersion("v1"); err != nil || !v.time.Equal(noon) {
		t.Errorf("got %v and %v", v, err)
	}
}
