package process

import "sync"

// tail keeps the end of what is written to it.
type tail struct {
	mutex sync.Mutex
	data  []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.data = append(t.data, data...); len(t.data) > maxLine {
		t.data = t.data[:copy(t.data, t.data[len(t.data)-maxLine:])]
	}
	return len(data), nil
}

// Output returns the end of the standard output since [Process.ForgetOutput], wanted or
// not, and even if its last line is unfinished. Any goroutine may call it.
func (p *Process) Output() string {
	p.output.mutex.Lock()
	defer p.output.mutex.Unlock()
	return string(p.output.data)
}

// ForgetOutput starts [Process.Output] afresh.
func (p *Process) ForgetOutput() {
	p.output.mutex.Lock()
	defer p.output.mutex.Unlock()
	p.output.data = p.output.data[:0]
}
