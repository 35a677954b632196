package record

import (
	"regexp"
	"strings"

	"darkchess/cdc"
)

var sideNames = map[string]cdc.Color{
	"red": cdc.Red, "r": cdc.Red, "0": cdc.Red, "紅": cdc.Red, "红": cdc.Red,
	"black": cdc.Black, "b": cdc.Black, "1": cdc.Black, "黑": cdc.Black,
	"unknown": cdc.NoColor, "?": cdc.NoColor, "2": cdc.NoColor,
}

const (
	// sideFiller is what may surround a colour on a line that names the side to move.
	sideFiller = `(?:[ :=.,;|!"_。-]|['’]s|side|to|moves?|mover|plays?|player|turn|first|next|starts?|goes|is|colou?r|` +
		`[先手方走行棋子下輪轮到由該该])*`
	sideName = `(red|black|unknown|[rb紅红黑])`
)

var (
	sideLine = regexp.MustCompile(`^(?:` + sideFiller + sideName + sideFiller + `|first[ :=]*([012]))$`)
	// sidePhrase finds the side in a longer line, such as "Board 3: red to move".
	sidePhrase = regexp.MustCompile(`(?i)\b(red|black) +(?:to +move|to +play|moves +first)\b|([紅红黑])方?先`)
)

// sidesIn returns each side to move that a line names.
func sidesIn(text string) []cdc.Color {
	if sides := findSides(sideLine, text); sides != nil {
		return sides
	}
	return findSides(sidePhrase, text)
}

// findSides returns each side to move that a pattern finds in a line.
func findSides(pattern *regexp.Regexp, text string) []cdc.Color {
	var sides []cdc.Color
	for _, match := range pattern.FindAllStringSubmatch(strings.ToLower(text), -1) {
		sides = append(sides, sideNames[match[1]+match[2]])
	}
	return sides
}
