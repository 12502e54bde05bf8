package text

import "github.com/mtibben/confusables"

// A NameKey is a name as it is compared with others: names that differ only in case, accents or
// look-alike letters (by the skeletons of Unicode's UTS 39) are the same name.
//
// It has two forms because the order matters. Folding first makes "IRIS" and "iris" agree, and
// taking the skeleton first makes a Cyrillic "В" and a Latin "B" agree, whose small letters differ.
type NameKey struct{ foldedFirst, skeletonFirst string }

// KeyOf returns a name's key. It is slow, so keep the result.
func KeyOf(name string) NameKey {
	return NameKey{confusables.Skeleton(Fold(name)), Fold(confusables.Skeleton(name))}
}

// Like reports whether a reader could take one name for the other.
func (k NameKey) Like(other NameKey) bool {
	return k.foldedFirst == other.foldedFirst || k.skeletonFirst == other.skeletonFirst
}

// WithWord returns the key of the name with a space and another word after it.
func (k NameKey) WithWord(word string) NameKey {
	more := KeyOf(word)
	if k == (NameKey{}) {
		return more
	}
	return NameKey{k.foldedFirst + " " + more.foldedFirst, k.skeletonFirst + " " + more.skeletonFirst}
}
