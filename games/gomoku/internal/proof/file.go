package proof

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	magic       = "darkchess gomoku proof\n"
	fileVersion = 2
	mostBytes   = 1 << 28
)

const foreign = "this is no proof that the command prove wrote"

// ErrNotPacked is the complaint about a file that is not gzipped. [Read] has then taken nothing from its reader.
var ErrNotPacked = errors.New(foreign)

// Write packs a free-style proof whose links all lead to earlier steps. After the magic line come unsigned varints.
func (p *Proof) Write(w io.Writer) error {
	data := []byte(magic)
	put := func(numbers ...int) {
		for _, n := range numbers {
			data = binary.AppendUvarint(data, uint64(n))
		}
	}
	// A link counts back to a step that is new, and so near. It gives the number of one that is used again, which packs better.
	linked := make([]bool, len(p.Steps))
	linked[0] = true
	putLink := func(l Link, from int) {
		n := 2 * int(l.Step)
		if !linked[l.Step] {
			n, linked[l.Step] = 2*(from-int(l.Step))-1, true
		}
		put(n*symmetries + int(l.Symmetry))
	}
	put(fileVersion, p.Size, len(p.Steps)-1)
	for i := 1; i < len(p.Steps); i++ {
		put(int(p.Steps[i].Move), len(p.Steps[i].Replies))
		putLink(p.Steps[i].Otherwise, i)
		for _, reply := range p.Steps[i].Replies {
			put(int(reply.Move))
			putLink(reply.Next, i)
		}
	}
	put(len(p.Claims))
	for _, claim := range p.Claims {
		put(len(claim.Attacker))
		for i := range claim.Attacker {
			put(int(claim.Attacker[i]), int(claim.Defender[i]))
		}
		putLink(claim.Start, len(p.Steps))
	}
	packer, _ := gzip.NewWriterLevel(w, gzip.BestCompression)
	_, err := packer.Write(data)
	return errors.Join(err, packer.Close())
}

// Read unpacks a proof. It does not check that the claims hold.
func Read(r *bufio.Reader) (*Proof, error) {
	if head, err := r.Peek(2); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if string(head) != "\x1f\x8b" {
		return nil, ErrNotPacked
	}
	var data []byte
	unpacker, err := gzip.NewReader(r)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(unpacker, mostBytes+1))
	}
	data, ours := bytes.CutPrefix(data, []byte(magic))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the file is damaged: %w", err)
	case !ours:
		return nil, errors.New(foreign)
	case len(data) > mostBytes-len(magic):
		return nil, fmt.Errorf("the file unpacks to more than %d MB", mostBytes>>20)
	}
	d := decoder{data: data}
	if version := d.below(mostBytes); version != fileVersion {
		return nil, fmt.Errorf("the file has format %d, and this program knows %d", version, fileVersion)
	}
	p := d.proof()
	if d.bad || len(d.data) > 0 || len(p.Claims) == 0 {
		return nil, errors.New("the file is damaged: its numbers are out of range")
	}
	return p, nil
}

type decoder struct {
	data []byte
	bad  bool
}

// below reads a number, which must be less than a limit.
func (d *decoder) below(limit int) int {
	n, length := binary.Uvarint(d.data)
	if length <= 0 || n >= uint64(limit) {
		d.data, d.bad = nil, true
		return 0
	}
	d.data = d.data[length:]
	return int(n)
}

func (d *decoder) link(from int) Link {
	code := d.below((2*from - 1) * symmetries)
	step := code / symmetries / 2
	if code/symmetries%2 == 1 {
		step = from - 1 - step
	}
	return Link{int32(step), Symmetry(code % symmetries)}
}

func (d *decoder) proof() *Proof {
	p := &Proof{Size: d.below(largestBoard + 1), Steps: make([]Step, 1+d.below(len(d.data)/3))}
	points := p.Size * p.Size
	for i := 1; i < len(p.Steps); i++ {
		step := Step{Move: Point(d.below(points)), Replies: make([]Reply, d.below(points)), Otherwise: d.link(i)}
		for j := range step.Replies {
			step.Replies[j] = Reply{Point(d.below(points)), d.link(i)}
		}
		p.Steps[i] = step
	}
	p.Claims = make([]Claim, d.below(len(d.data)))
	for i := range p.Claims {
		claim := &p.Claims[i]
		for range d.below(points) {
			claim.Attacker, claim.Defender = append(claim.Attacker, Point(d.below(points))), append(claim.Defender, Point(d.below(points)))
		}
		claim.Start = d.link(len(p.Steps))
	}
	return p
}
