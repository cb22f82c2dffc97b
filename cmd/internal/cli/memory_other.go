//go:build !linux

package cli

import "math"

func addressSpaceLeft() uint64 { return math.MaxUint64 }
