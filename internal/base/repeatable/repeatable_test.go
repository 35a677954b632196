package repeatable

import (
	"math"
	"testing"
)

func TestAgreesWithPackageMath(t *testing.T) {
	for x := -40.0; x < 40; x += 0.0137 {
		if got, want := Exp(x), math.Exp(x); math.Abs(got/want-1) > 1e-12 {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
		if got := Log(math.Exp(x)); math.Abs(got-x) > 1e-12 {
			t.Fatalf("Log(exp %v) = %v", x, got)
		}
	}
	if Log(1) != 0 || Exp(0) != 1 || Exp(-1e12) != 0 {
		t.Errorf("Log(1) = %v, Exp(0) = %v, Exp(-1e12) = %v", Log(1), Exp(0), Exp(-1e12))
	}
}
