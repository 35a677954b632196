// Package gomocup has what the two ends of the Gomoku engines' protocol share.
package gomocup

import (
	"fmt"
	"strconv"
	"strings"
)

// ParseXY reads a square as the protocol writes it: "7,7", counted from zero.
func ParseXY(text string, size int) (x, y int, err error) {
	column, row, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(column))
	y, errY := strconv.Atoi(strings.TrimSpace(row))
	if errX != nil || errY != nil || min(x, y) < 0 || max(x, y) >= size {
		return 0, 0, fmt.Errorf("%.40q is no square: want x,y from 0 to %d", text, size-1)
	}
	return x, y, nil
}
