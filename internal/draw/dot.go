package draw

import (
	"context"
	"fmt"
	"io"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/trace"
)

// Tree writes a search tree of p for Graphviz, with the root at the top and edges
// from child to parent. It holds no text of the user's. It makes moves on p, and
// takes them back. When ctx ends it leaves out the remaining nodes, and closes the graph.
func Tree(ctx context.Context, w io.Writer, p *bitboard.Position, root *trace.Node) {
	fmt.Fprint(w, "digraph paranoid {\n  rankdir=BT\n  ordering=in\n  node [shape=plain, fontname=Helvetica, fontsize=10]\n "+
		" edge [fontname=Helvetica]\n")
	writeSubtree(ctx, w, p, root, true)
	fmt.Fprint(w, "}\n")
}

func writeSubtree(ctx context.Context, w io.Writer, p *bitboard.Position, n *trace.Node, onBestLine bool) {
	writeNode(w, p, n)
	omitted := n.Omitted
	for _, child := range n.Children {
		if ctx.Err() != nil {
			omitted |= 1 << child.Move
			continue
		}
		best, style := onBestLine && child == n.Best, ""
		if best {
			style = ", color=red, fontcolor=red, penwidth=2.5"
		}
		p.Make(child.Move)
		writeSubtree(ctx, w, p, child, best)
		p.Unmake()
		fmt.Fprintf(w, "  node%d -> node%d [label=\" %v\"%s]\n", child.Number, n.Number, child.Move, style)
	}
	stub := func(kind, label string, moves bitboard.MoveSet) {
		if moves != 0 {
			fmt.Fprintf(w, "  %s%d [shape=box, style=dashed, label=\"%s: %v\"]\n  %[1]s%[2]d -> node%[2]d [style=dashed]\n", kind,
				n.Number, label, moves)
		}
	}
	stub("cut", "cut", n.Cut)
	stub("limit", "node limit, not drawn", omitted)
}

func writeNode(w io.Writer, p *bitboard.Position, n *trace.Node) {
	s, marks, owned, free := p.Setup(), trails(p), p.Territories(), p.Free()
	banner := func(text string) { fmt.Fprintf(w, `<tr><td colspan="%d">%s</td></tr>`, s.Width, text) }
	fmt.Fprintf(w, `  node%d [label=<<table border="0" cellborder="1" cellspacing="0" cellpadding="1">`, n.Number)
	banner(fmt.Sprint("node", n.Number))
	for y := s.Height - 1; y >= 0; y-- {
		fmt.Fprint(w, "\n    <tr>")
		for x := range s.Width {
			c, text, fill := bitboard.Cell{X: x, Y: y}, "#", wallFill
			if m, onTrail := marks[c]; onTrail && c == p.Head(m.player) {
				text, fill = fmt.Sprintf("<b>J%d</b>", m.player), shade(p.Coalition(m.player), 1)
			} else if onTrail {
				text, fill = fmt.Sprint("V", m.player), shade(p.Coalition(m.player), 0.65)
			} else if free.Has(c) {
				text, fill = "B", "#ffffff"
				for player := range owned {
					if owned[player].Has(c) {
						text, fill = fmt.Sprint("T", player), shade(p.Coalition(player), 0.2)
					}
				}
			}
			fmt.Fprintf(w, `<td bgcolor="%s">%s</td>`, fill, text)
		}
		fmt.Fprint(w, "</tr>")
	}
	switch {
	case n.AtLeast && n.AtMost:
		banner(fmt.Sprint("R : ", n.Value))
	case n.AtLeast:
		banner(fmt.Sprint("R : &ge; ", n.Value))
	case n.AtMost:
		banner(fmt.Sprint("R : &le; ", n.Value))
	default:
		banner("R : ?")
	}
	if n.AtLeast && n.AtMost && EndsIn(n.Value) != 0 {
		banner(Worth(n.Value))
	}
	if len(n.Children) > 0 || n.Omitted != 0 {
		banner(map[bool]string{true: "MAX", false: "MIN"}[n.Max])
	}
	fmt.Fprint(w, "</table>>]\n")
}
