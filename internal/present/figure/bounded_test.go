package figure

import (
	"math"
	"path/filepath"
	"reflect"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	fitting "darkchess/internal/experiment/fit"
	"darkchess/internal/present/figure/sample"
	"darkchess/internal/results/summary"
)

var absurd = []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 1e30, 5e-324}

// floatsIn groups the numbers in a value by the names of the fields that lead to them.
func floatsIn(v reflect.Value, name string, found map[string][]reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		found[name] = append(found[name], v)
	case reflect.Pointer:
		floatsIn(v.Elem(), name, found)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			floatsIn(v.Index(i), name, found)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			floatsIn(v.Field(i), name+"."+v.Type().Field(i).Name, found)
		}
	}
}

// A rasteriser's time grows with the length of a line, so a figure that keeps near its page cannot hang it.
func TestNoNumberTakesAFigureFarFromItsPage(t *testing.T) {
	grid := sample.Sweep("grid", []float64{1, 2, 3, 4}, sample.Axis("a", "1 2", "1"), sample.Axis("b", "1 2", "1"))
	for _, s := range []summary.Summary{
		grid, sample.Sweep("line", []float64{1, 2}, sample.Axis("a", "1 2", "1")),
		sample.Match("match", 2, 13), sample.Ablation(1), sample.Generators(1, 2, 3, 4), sample.SPRT(), sample.Tune(),
	} {
		floats := map[string][]reflect.Value{}
		floatsIn(reflect.ValueOf(&s), "", floats)
		for name, fields := range floats {
			field := fields[len(fields)-1]
			was := field.Float()
			for _, number := range absurd {
				field.SetFloat(number)
				if _, actions := record(t, s); !allNear(actions) {
					t.Errorf("%s with %s = %g is drawn far away", s.Name, name, number)
				}
			}
			field.SetFloat(was)
		}
	}
}

func allNear(actions []recorder.Action) bool {
	for _, action := range actions {
		var path vg.Path
		switch a := action.(type) {
		case *recorder.Stroke:
			path = a.Path
		case *recorder.Fill:
			path = a.Path
		case *recorder.FillString:
			path.Move(a.Point)
		}
		for _, part := range path {
			if distance := math.Hypot(float64(part.Pos.X), float64(part.Pos.Y)); math.IsNaN(distance) || distance > 1e7 {
				return false
			}
		}
	}
	return true
}

func TestALearningCurveOfAnyLossesIsSaved(t *testing.T) {
	for _, number := range absurd {
		points := []fitting.Point{{Total: 2, HeldOut: fitting.Loss{FaceUp: 1}}, {Trained: 2, Total: 2, HeldOut: fitting.Loss{FaceUp: number, Policy: -number}}}
		if err := LearningCurve(points).Save(filepath.Join(t.TempDir(), "curve")); err != nil {
			t.Error(err)
		}
	}
}

func TestTicksAreFewOnAnyAxis(t *testing.T) {
	for _, low := range append(absurd, 0, 1) {
		for _, high := range append(absurd, low, math.Nextafter(low, math.Inf(1))) {
			if ticks := roundTicks(low, high); len(ticks) > 7 {
				t.Errorf("%g to %g has %d ticks", low, high, len(ticks))
			}
		}
	}
}
