package eval

// SumRows adds up the rows of the material network's inputs. Both kernels add
// in the same order, and so give the same bits.
func SumRows(rows []*[Hidden]float32) (sum [Hidden]float32) {
	if hasAVX2 {
		sumRowsAVX2(&sum, rows)
		return sum
	}
	for _, row := range rows {
		AddRow(sum[:], row[:])
	}
	return sum
}

// HeadsOf returns the material network's outputs, given the sum of its inputs' rows.
func (n *Networks) HeadsOf(hidden *[Hidden]float32) [NumHeads]float32 {
	heads := n.HeadBias
	for i, unit := range hidden {
		if unit > 0 {
			for head := range heads {
				heads[head] += float32(unit * n.Heads[head][i])
			}
		}
	}
	return heads
}

// AddRow adds a row of weights, whose length is a multiple of eight, to a sum.
// It takes most of the time of learning, so it is unrolled.
func AddRow(sum, row []float32) {
	for ; len(sum) >= 8; sum, row = sum[8:], row[8:] {
		s, r := (*[8]float32)(sum), (*[8]float32)(row)
		s[0], s[1], s[2], s[3] = s[0]+r[0], s[1]+r[1], s[2]+r[2], s[3]+r[3]
		s[4], s[5], s[6], s[7] = s[4]+r[4], s[5]+r[5], s[6]+r[6], s[7]+r[7]
	}
}
