package text_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"glimwick/server/internal/text"
)

const family = "👨\u200d👩\u200d👧\u200d👦"

func TestRealTextIsKeptWhole(t *testing.T) {
	for _, typed := range []string{
		"Fern", "🔥 Ember", strings.Repeat(family, 16), "1\ufe0f\u20e3", "مرحبا بكم", "ผู้เล่นที่หนึ่ง", "می\u200cخواهم",
		"🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f", "<img src=x>",
		strings.Repeat("क्षि", 16), "र्त्स्न्यैः", strings.Repeat("\ufdfd", 16),
	} {
		if got, err := text.Clean(typed, 16); got != typed || err != nil {
			t.Errorf("%+q became %+q, %v", typed, got, err)
		}
	}
}

func TestWhatIsInvisibleOrReordersIsRemoved(t *testing.T) {
	for typed, want := range map[string]string{
		"\tFern \t\n Leaf\u00a0":           "Fern Leaf",
		"\u202eFern\u202c":                 "Fern",
		"\u2067Fe\u200brn\ufeff":           "Fern",
		"\u200d\u0301Fern\x00\x1b":         "Fern",
		"Fern\U000e0041":                   "Fern",
		"Zoe\u0308":                        "Zoë",
		"x" + strings.Repeat("\u0336", 99): "x" + strings.Repeat("\u0336", 5),
	} {
		if got, err := text.Clean(typed, 16); got != want || err != nil {
			t.Errorf("%+q became %+q, %v; want %+q", typed, got, err, want)
		}
	}
}

func TestUnusableTextIsRefusedWithItsReason(t *testing.T) {
	for typed, reason := range map[string]string{
		"": "blank", "\u00a0 \u3000": "blank", "\u200b\u200d\u2060": "blank", "\u3164\u2800": "blank", "\ufe0f": "blank",
		"Fe\xffrn": "UTF-8", strings.Repeat(family, 17): "17 characters", strings.Repeat("क्षि", 17): "17 characters",
	} {
		if got, err := text.Clean(typed, 16); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%+q gave %+q, %v; want %q", typed, got, err, reason)
		}
	}
}

func TestCleanTextNeverHoldsADirectionOverrideOrALineBreak(t *testing.T) {
	const forbidden = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\n\r\u2028\u0085"
	rapid.Check(t, func(t *rapid.T) {
		typed := rapid.StringOf(rapid.OneOf(rapid.Rune(), rapid.RuneFrom([]rune(forbidden)))).Draw(t, "text")
		if got, _ := text.Clean(typed, 1000); strings.ContainsAny(got, forbidden) {
			t.Fatalf("%+q became %+q", typed, got)
		}
	})
}

func TestAListMatchesWordsHoweverTheyAreDressed(t *testing.T) {
	const file = "# house list\nass\nslug*  # and its kin\nbad apple\n笨蛋\n🐌\n"
	list, err := text.ParseList([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]bool{
		"green grass": true, "a bad day": true, "house list": true, "unslug": true,
		"you ASS!": false, "ＡＳＳ": false, "a\u200dśs": false, "sluggish": false, "Bad  apple": false, "你是笨蛋吗": false, "hi🐌": false,
	} {
		if list.Allows(typed) != want {
			t.Errorf("allowing %q should be %v", typed, want)
		}
	}
}

func TestAnEntrysOwnAccentsAndSignsCount(t *testing.T) {
	const file = "péter\nhård\n13.\nslugs, snails\na$$\n@$$*\ns#it\nmoth’s end\ncsv,\nхуй\n"
	list, err := text.ParseList([]byte(file))
	if err != nil || len(list.Warnings) != 1 || !strings.Contains(list.Warnings[0], "line 4") {
		t.Fatalf("got %+v, %v", list, err)
	}
	for _, typed := range []string{"Peter", "hard round", "13", "I have 13 sparks", "13.5", "slugs", "snails", "a", "a$", "it's it", "moth s end", "хуи"} {
		if !list.Allows(typed) {
			t.Errorf("%q is refused", typed)
		}
	}
	for _, typed := range []string{"PÉTER!", "pe\u0301te\u0301r", "så hård", "13.", "Slugs,snails", "you a$$", "@$$es", "s#it", "moth's  end", "csv", "ХУЙ"} {
		if list.Allows(typed) {
			t.Errorf("%q is allowed", typed)
		}
	}
}

func TestABrokenListNamesItsLine(t *testing.T) {
	for _, file := range []string{"fine\ncaf\ufffd\n", "fine\r\n\ufffd"} {
		if _, err := text.ParseList([]byte(file)); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q gave %v", file, err)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add(family + " \u202eZoe\u0308\u200d ผู้เล่น")
	f.Fuzz(func(t *testing.T, typed string) {
		clean, err := text.Clean(typed, 16)
		if err != nil {
			return
		}
		if again, err := text.Clean(clean, 16); err != nil || text.Fold(again) != text.Fold(clean) {
			t.Fatalf("%+q was cleaned to %+q, and that to %+q, %v", typed, clean, again, err)
		}
	})
}

func FuzzWordList(f *testing.F) {
	f.Add("\ufeffass # a comment\r\n*moth*\rtwo words,\n蛾\n💩", "Grass & MÖTHS")
	f.Add("\xff\xfea\x00\n\x00", "a")
	f.Fuzz(func(t *testing.T, file, typed string) {
		list, err := text.ParseList([]byte(file))
		if err != nil {
			return
		}
		if !list.Allows("") {
			t.Errorf("%q refuses everything", file)
		}
		if list.Allows(typed) != list.Allows(" "+typed+" ") {
			t.Errorf("under %q, spaces decide about %q", file, typed)
		}
	})
}
