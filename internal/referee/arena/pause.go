package arena

import "time"

// pauseWatch notices that this process stood still, as it does after Ctrl-Z.
type pauseWatch struct {
	done   chan struct{}
	paused chan bool
}

func watchForPause() pauseWatch {
	const (
		beat = 100 * time.Millisecond
		// Far more than a busy machine delays a timer.
		pause = time.Second
	)
	w := pauseWatch{make(chan struct{}), make(chan bool)}
	go func() {
		ticker := time.NewTicker(beat)
		defer ticker.Stop()
		paused := false
		for last, watching := time.Now(), true; watching; last = time.Now() {
			select {
			case <-ticker.C:
			case <-w.done:
				watching = false
			}
			paused = paused || time.Since(last) > pause
		}
		w.paused <- paused
	}()
	return w
}

// stop ends the watch and reports whether there was a pause.
func (w pauseWatch) stop() bool {
	close(w.done)
	return <-w.paused
}
