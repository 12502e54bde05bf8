package metrics_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// mention matches a metric's name, and the labels that it is selected by.
var (
	mention = regexp.MustCompile(`\b((?:glimwick|go|process)_[a-z0-9_]+)(\{[^}]*\})?`)
	label   = regexp.MustCompile(`(\w+)=\\?"(\w+)\\?"`)
)

func TestTheDashboardTheRulesAndTheDocsNameOnlyMetricsThatExist(t *testing.T) {
	var series []string
	for name := range newBench(t).scrape() {
		series = append(series, name)
	}
	for _, file := range []string{"../../../deploy/alerts.yml", "../../../deploy/grafana-dashboard.json", "../../../../docs/admin.md"} {
		text, err := os.ReadFile(file)
		mentions := mention.FindAllStringSubmatch(string(text), -1)
		if len(mentions) < 5 {
			t.Fatalf("%s names %d metrics: %v", file, len(mentions), err)
		}
		for _, m := range mentions {
			exists := slices.ContainsFunc(series, func(s string) bool {
				name, labels, _ := strings.Cut(s, "{")
				return (name == m[1] || name == m[1]+"_bucket" && strings.HasSuffix(file, ".md")) &&
					!slices.ContainsFunc(label.FindAllStringSubmatch(m[2], -1), func(l []string) bool { return !strings.Contains(labels, l[1]+`="`+l[2]+`"`) })
			})
			if !exists {
				t.Errorf("%s names %s, and there is no such series", file, m[0])
			}
		}
	}
}
