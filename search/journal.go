package search

// A Journal carries notes on the finished parts of a long search or proof, to later
// runs and to other processes. It must serve one question only: one position, and
// for a proof one coalition. Package tourney/deep keeps one in a folder.
//
// Each note stands by itself. One that is lost, late or repeated costs only time,
// but one that is changed can change the answer.
type Journal interface {
	// Add keeps a note. Any goroutine may call it.
	Add(note []byte)

	// Follow gives hear the notes so far before it returns, and then those that others
	// add, one at a time, until stop returns. Hear does not keep the bytes.
	Follow(hear func(note []byte)) (stop func())
}
