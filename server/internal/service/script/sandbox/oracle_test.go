//go:build infra

package sandbox

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var (
	programs  = flag.Int("programs", 400, "how many programs of each kind to compare with lua5.1")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first program")
)

// driver runs each program that is given to run() in globals of its own, and ends its lines with a mark.
const driver = `
local function run(source)
  local globals = setmetatable({ emit = print }, { __index = _G })
  local ok, message = pcall(function()
    for _, text in ipairs({ prelude, source }) do setfenv(assert(loadstring(text, "=script")), globals)() end
  end)
  print((ok and "" or "failed: " .. tostring(message):gsub("\n", " ") .. "\n") .. "-- end")
end
`

// inLua51 returns the lines that each program emits in the reference implementation.
func inLua51(t *testing.T, sources []string) (results [][]string) {
	t.Helper()
	quoted := func(text string) string { return "[=======[\n" + text + "]=======]" }
	var input strings.Builder
	input.WriteString("prelude = " + quoted(testdata(t, "prelude.lua")) + driver)
	for _, source := range sources {
		input.WriteString("run(" + quoted(source) + ")\n")
	}
	command := exec.CommandContext(t.Context(), "lua5.1", "-")
	command.Stdin, command.Env = strings.NewReader(input.String()), []string{"LC_ALL=C"}
	output, err := command.CombinedOutput()
	parts := strings.Split(string(output), "-- end\n")
	if err != nil || len(parts) != len(sources)+1 {
		t.Fatalf("lua5.1 (Debian's package of that name) ran %d of %d programs: %v\n%.500s", len(parts)-1, len(sources), err, parts[len(parts)-1])
	}
	for _, part := range parts[:len(sources)] {
		results = append(results, strings.FieldsFunc(part, func(r rune) bool { return r == '\n' }))
	}
	return results
}

func hasFailed(lines []string) bool {
	return len(lines) > 0 && strings.HasPrefix(lines[len(lines)-1], "failed: ")
}

func TestTheFixedCasesHoldInLua51(t *testing.T) {
	var sources []string
	cases := fixedCases(t)
	for _, c := range cases {
		sources = append(sources, c.source)
	}
	for i, lines := range inLua51(t, sources) {
		if hasFailed(lines) {
			t.Errorf("%s: %s", cases[i].name, lines[len(lines)-1])
		}
	}
}

func TestGeneratedProgramsRunAsInLua51(t *testing.T) {
	for kind, generate := range map[string]func(dice) string{"language": languageProgram, "library": libraryProgram} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			var sources []string
			for i := range *programs {
				sources = append(sources, generate(dice{rand.New(rand.NewPCG(*firstSeed+uint64(i), 0))}))
			}
			prelude, compared, wrong := compilePrelude(t), 0, 0
			for i, want := range inLua51(t, sources) {
				got, err := runProgram(prelude, sources[i])
				got = slices.DeleteFunc(got, func(line string) bool { return line == "" }) // as inLua51 does
				compared += len(want)
				failed := hasFailed(want)
				if failed { // the two word their errors differently
					want = want[:len(want)-1]
				}
				if failed == (err != nil) && slices.Equal(got, want) {
					continue
				}
				wrong++
				if wrong <= 3 {
					t.Errorf("-seed %d -programs 1: %s (error: %v)\n%s", *firstSeed+uint64(i), firstDifference(got, want), err, sources[i])
				}
			}
			t.Logf("%d of %d programs differ; %d lines were compared", wrong, len(sources), compared)
			if compared < 5*len(sources) {
				t.Error("the programs print too little to prove anything")
			}
		})
	}
}

func firstDifference(got, want []string) string {
	got, want = append(got, "the end"), append(want, "the end")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("line %d of the output is %s, and in lua5.1 %s", i+1, got[i], want[i])
		}
	}
	return "the output is the same"
}

type dice struct{ *rand.Rand }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

// repeat joins from low to high results of a function.
func (d dice) repeat(low, high int, between string, part func() string) string {
	parts := make([]string, low+d.IntN(high-low+1))
	for i := range parts {
		parts[i] = part()
	}
	return strings.Join(parts, between)
}

// fill replaces each <name> in a template with a new result of that name's function.
func fill(template string, parts map[string]func() string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "<")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		name, after, _ := strings.Cut(rest, ">")
		if part := parts[name]; part != nil {
			out.WriteString(part())
			template = after
		} else {
			out.WriteString("<")
			template = rest
		}
	}
}
