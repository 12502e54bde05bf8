package game

import "slices"

// AdoptRules brings a world that was saved under any RulesVersion in line with this one. Most rules are
// code, and apply by themselves. The built-in kinds of moth are copied into the world, and from them
// into its nests, and would otherwise keep their old numbers for as long as the room lives. A world
// that was saved under this version does not change.
//
// The arena and what lies in it stay as they were laid out, and timers that are running run out as they were set.
func (w *World) AdoptRules() {
	// The world does not say which kinds a house rule has defined, so all stay until the next round resets them.
	if w.Redefined {
		return
	}
	builtIn := DefaultTemplates()
	for _, t := range builtIn {
		if i := w.TemplateNamed(t.Name); i >= 0 {
			w.adoptTemplate(i, t)
		} else if len(w.Templates) < MaxTemplates {
			w.Templates = append(w.Templates, t)
		}
	}
	// Moths and nests refer to a kind by its index, so one that these rules lack must stay until the next round too.
	w.Redefined = !slices.EqualFunc(w.Templates, builtIn, func(a, b Template) bool { return a.Name == b.Name })
}

func (w *World) adoptTemplate(index int, t Template) {
	w.Templates[index] = t
	for i := range w.Nests {
		// A nest that a house rule added has that rule's numbers.
		if n := &w.Nests[i]; n.Template == index && !n.Early && !n.Unseen() {
			w.setBrood(n)
		}
	}
	for _, m := range w.Moths {
		if m.Template == index {
			m.Health = min(m.Health, t.Health)
		}
	}
}
