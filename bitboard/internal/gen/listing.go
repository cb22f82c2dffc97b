package main

import (
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
)

// A listing is the text of one arm64 function, which avo cannot write. Its vector
// registers are virtual, as in V{7}.B16 or F{7}, until allocate has chosen real ones.
type listing struct {
	lines     []string
	registers int
}

func (l *listing) emit(instruction, operands string, args ...any) {
	line := fmt.Sprintf("\t%-7s %s", instruction, fmt.Sprintf(operands, args...))
	l.lines = append(l.lines, strings.TrimRight(line, " "))
}

func (l *listing) label(name string)   { l.lines = append(l.lines, "", name+":") }
func (l *listing) comment(text string) { l.lines = append(l.lines, "\t// "+text) }

var virtualRegister = regexp.MustCompile(`\{\d+\}`)

// lastUses returns the last line at which each virtual register is live.
func (l *listing) lastUses() map[string]int {
	first, last, labels := map[string]int{}, map[string]int{}, map[string]int{}
	for i, line := range l.lines {
		for _, register := range virtualRegister.FindAllString(line, -1) {
			if last[register] == 0 {
				first[register] = i
			}
			last[register] = i
		}
		if strings.HasSuffix(line, ":") {
			labels[strings.TrimSuffix(line, ":")] = i
		}
		// What a loop takes from before its start must live until its jump back.
		start, loops := labels[line[strings.LastIndex(line, " ")+1:]]
		for register := range first {
			if loops && first[register] < start && last[register] > start {
				last[register] = i
			}
		}
	}
	return last
}

// allocate returns the text with real registers, by linear scan, or false if the 32 are too few.
func (l *listing) allocate() (text string, ok bool) {
	last, chosen := l.lastUses(), map[string]int{}
	var busy uint32
	var out strings.Builder
	for i, line := range l.lines {
		for _, register := range virtualRegister.FindAllString(line, -1) {
			if _, known := chosen[register]; known {
				continue
			}
			if ^busy == 0 {
				return "", false
			}
			chosen[register] = bits.TrailingZeros32(^busy)
			busy |= 1 << chosen[register]
		}
		out.WriteString(virtualRegister.ReplaceAllStringFunc(line, func(register string) string { return strconv.Itoa(chosen[register]) }))
		out.WriteByte('\n')
		for register, number := range chosen {
			if last[register] == i {
				busy &^= 1 << number
				delete(chosen, register)
			}
		}
	}
	return out.String(), true
}
