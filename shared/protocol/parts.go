package protocol

// The limits of a text's parts.
const (
	// MaxParts is the most parts in one text.
	MaxParts = 256
	// MaxArgumentBytes bounds an argument's name.
	MaxArgumentBytes = 32
	// MaxScriptBytes bounds the key of a house rule's translations.
	MaxScriptBytes = 1024
)

// PartKind is the type of a part.
type PartKind int

// The kinds of part.
const (
	// PartText is shown as it is, and never translated: a name, or what somebody typed.
	PartText PartKind = iota
	// PartNumber is a whole number.
	PartNumber
	// PartMessage has a message's id as its text. As many arguments follow as its number says.
	PartMessage
	// PartList is followed by as many items as its number says.
	PartList
)

// Part is a message or one of its arguments. A list of parts goes beside an English text, for a client to say the same in
// another language. It is a tree in prefix order, whose root is a message. An empty list means that the text is all there is.
type Part struct {
	// Name is the placeholder that it fills. The root and a list's items have none.
	Name string `max:"MaxArgumentBytes" json:"name"`
	// Kind is its type.
	Kind PartKind `json:"kind"`
	// Text is a text, or a message's id, which is its English template in ICU's message format.
	Text string `max:"MaxTextBytes" json:"text"`
	// Number is a number, or how many arguments or items belong to it.
	Number int `range:"-MaxCount..MaxCount" json:"number"`
	// Script is set on a house rule's message, and is the key of its translations: see GET /api/rules/translations.
	Script string `max:"MaxScriptBytes" json:"script"`
}
