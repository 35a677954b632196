package eval

// Blend is the forecast of a position that chance turns into one of several others.
type Blend struct {
	sums   Forecast // with WinLead weighted by Win too
	weight float32
}

// Add counts a forecast with a weight in proportion to its chance.
func (b *Blend) Add(forecast *Forecast, weight int) {
	w := float32(weight)
	b.weight += w
	for side, p := range forecast {
		sum := &b.sums[side]
		sum.Win += float32(w * p.Win)
		sum.WinLead += float32(w * p.Win * p.WinLead)
		sum.DrawLead += float32(w * p.DrawLead)
		sum.Outlook += float32(w * p.Outlook)
		sum.Certainty += float32(w * p.Certainty)
	}
}

// Mean returns the blended forecast, once one has been added.
func (b *Blend) Mean() (mean Forecast) {
	for side, sum := range b.sums {
		mean[side] = Prospect{Win: sum.Win / b.weight, DrawLead: sum.DrawLead / b.weight, Certainty: sum.Certainty / b.weight, Outlook: sum.Outlook / b.weight}
		if sum.Win > 0 {
			mean[side].WinLead = sum.WinLead / sum.Win
		}
	}
	return mean
}
