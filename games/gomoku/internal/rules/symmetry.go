package rules

// Symmetry is one of the usual board's. It mirrors the columns if it has bit 1, and the rows if it has
// bit 2. Then, with bit 4, it swaps the two. Zero changes nothing, and suits a board of any size.
type Symmetry uint8

// Symmetries counts them.
const Symmetries = 8

var images = func() (images [Symmetries][Squares]Square) {
	for square := range Square(Squares) {
		images[0][square] = square
		if x, y := square.XY(); x < Size && y < Size {
			for s, xy := range [][2]int{{x, y}, {Size - 1 - x, y}, {x, Size - 1 - y}, {Size - 1 - x, Size - 1 - y}} {
				images[s][square], images[s+4][square] = At(xy[0], xy[1]), At(xy[1], xy[0])
			}
		}
	}
	return images
}()

// products and inverses are found by where they take a square that lies on no axis.
var products, inverses = func() (products [Symmetries][Symmetries]Symmetry, inverses [Symmetries]Symmetry) {
	probe := At(1, 0)
	for i := range Symmetries * Symmetries * Symmetries {
		a, b, c := Symmetry(i%Symmetries), Symmetry(i/Symmetries%Symmetries), Symmetry(i/Symmetries/Symmetries)
		if a.Apply(b.Apply(probe)) == c.Apply(probe) {
			if products[a][b] = c; c == 0 {
				inverses[a] = b
			}
		}
	}
	return products, inverses
}()

// Apply returns a square's image.
func (s Symmetry) Apply(square Square) Square { return images[s%Symmetries][square] }

// After returns the symmetry that applies another first, and then this one.
func (s Symmetry) After(first Symmetry) Symmetry { return products[s%Symmetries][first%Symmetries] }

// Inverse returns the symmetry that undoes this one.
func (s Symmetry) Inverse() Symmetry { return inverses[s] }
