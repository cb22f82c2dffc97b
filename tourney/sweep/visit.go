package sweep

import (
	"context"
	"fmt"

	"github.com/tron/tron/tourney/internal/journal"
)

// VisitGames gives visit each game that a folder's journals hold so far, in order, as [Load] would.
func VisitGames(ctx context.Context, dir string, visit func(number uint64, g Stored) error) error {
	p, m, err := open(dir)
	if err != nil {
		return err
	}
	return journal.Visit(ctx, dir, m, func(job uint64, result []byte) error {
		var g Stored
		c, err := p.game(job, &g.Setup)
		if err != nil {
			return err
		}
		g.Depths = []int{c.SoloDepth, c.CoalitionDepth}
		if p.hasBots() {
			g.Bots = p.Bots()
			err = g.replay(result)
		}
		if err != nil {
			return fmt.Errorf("game %d of %s: %w", job+1, dir, err)
		}
		return visit(job+1, g)
	})
}
