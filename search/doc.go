// Package search finds the best move in Tron by paranoid alpha-beta: the
// coalition that is to move against all the others together.
//
// The value of a position at depth d is that coalition's territory if d is 0 or
// the player to move has no move. Otherwise it is the largest value after a move
// at depth d-1 if the player is in the coalition, and the smallest if not. The
// best move is the first in the order U, R, D, L that reaches the value.
//
// Use it where that exact value is wanted. It sees no wins or losses: package
// search/strong plays to win, and search/solve proves who does. With two players
// each further round about doubles the time. Memory is the table, and under a MiB
// for each thread in most games.
//
// Under other rules than the classic ones it searches the position as if they
// were classic.
//
// An [Engine] returns exactly that value and that move, whatever its kernel,
// table size, thread count and [Tuning]. Those change only the time it takes.
package search
