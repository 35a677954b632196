package prover

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc64"
	"io/fs"
	"maps"
	"os"
	"runtime/debug"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
)

// record is what is known of a position: its plan, or else the move in hand and its numbers.
type record struct {
	plan         plan.Plan
	move         rules.Square
	number, peak float64
}

func (r record) turned(s rules.Symmetry) record {
	r.plan, r.move = r.plan.Turned(s), s.Apply(r.move)
	return r
}

// Store keeps records in memory, and a copy in a bbolt file. One file can serve the proofs of any positions.
type Store struct {
	db *bolt.DB
	// steps and sum are as the file has them. The sum is over every key and value, since bbolt checks only its own headers.
	steps *plan.List
	sum   uint64

	lock             sync.Mutex
	records, unsaved map[uint64]record
}

const storeFormat = 1

// The buckets. Keys are numbers of eight bytes.
var (
	aboutBucket   = []byte("darkchess gomoku prover")
	stepsBucket   = []byte("steps")
	recordsBucket = []byte("positions")
)

const (
	formatKey = iota
	sumKey
)

type storedRecord struct {
	Plan         proof.Link
	Move         proof.Point
	Number, Peak float64
}

var (
	errForeign = errors.New("it is no work file of this prover")
	errDamaged = errors.New("it is damaged")
	crcTable   = crc64.MakeTable(crc64.ECMA)
)

func number(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func checksum(key, value []byte) uint64 {
	if value == nil {
		return 0
	}
	return crc64.Update(crc64.Checksum(key, crcTable), crcTable, value)
}

// Open reads a work file, or makes it. It changes no file that it refuses.
func Open(path string) (*Store, error) {
	s := &Store{steps: plan.NewList(), records: map[uint64]record{}, unsaved: map[uint64]record{}}
	switch err := s.open(path); {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s is in use by another prover", path)
	case errors.Is(err, bolterrors.ErrInvalid):
		return nil, fmt.Errorf("cannot resume from %s: %w", path, errForeign)
	case errors.As(err, new(*fs.PathError)):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("cannot resume from %s: %w", path, err)
	}
	return s, nil
}

func (s *Store) open(path string) (err error) {
	// bbolt trusts its pages, and meets a damaged one with a panic or a fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	const lockWait = time.Second
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockWait})
		if err != nil {
			return err
		}
		if err := s.loadAndClose(db); err != nil {
			return err
		}
	}
	s.db, err = bolt.Open(path, 0o666, &bolt.Options{Timeout: lockWait})
	return err
}

func (s *Store) loadAndClose(db *bolt.DB) (err error) {
	defer func() { err = errors.Join(err, db.Close()) }()
	return db.View(s.load)
}

// Close lets go of the file.
func (s *Store) Close() error { return s.db.Close() }

func (s *Store) load(tx *bolt.Tx) error {
	about := tx.Bucket(aboutBucket)
	if about == nil {
		if name, _ := tx.Cursor().First(); name == nil {
			return nil // the last run ended before it saved anything
		}
		return errForeign
	}
	if format := binary.BigEndian.Uint64(about.Get(number(formatKey))); format != storeFormat {
		return fmt.Errorf("it has format %d, and this program knows %d", format, storeFormat)
	}
	plans := []plan.Plan{{}}
	follow := func(link proof.Link) plan.Plan { return plans[link.Step].Turned(rules.Symmetry(link.Symmetry)) }
	err := tx.Bucket(stepsBucket).ForEach(func(key, value []byte) error {
		s.sum ^= checksum(key, value)
		links := make([]proof.Reply, len(value)/binary.Size(proof.Reply{}))
		_, err := binary.Decode(value, binary.BigEndian, links)
		var replies []plan.Reply
		for _, r := range links[1:] {
			replies = append(replies, plan.Reply{Move: plan.Square(r.Move), Next: follow(r.Next)})
		}
		plans = append(plans, plan.New(plan.Square(links[0].Move), follow(links[0].Next), replies))
		s.steps.Add(plans[len(plans)-1])
		return err
	})
	err = errors.Join(err, tx.Bucket(recordsBucket).ForEach(func(key, value []byte) error {
		s.sum ^= checksum(key, value)
		var r storedRecord
		_, err := binary.Decode(value, binary.BigEndian, &r)
		s.records[binary.BigEndian.Uint64(key)] = record{follow(r.Plan), plan.Square(r.Move), r.Number, r.Peak}
		return err
	}))
	if err != nil || len(plans) != len(s.steps.Steps) || s.sum != binary.BigEndian.Uint64(about.Get(number(sumKey))) {
		return errDamaged
	}
	return nil
}

func (s *Store) find(k key) record {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.records[k.hash].turned(k.symmetry.Inverse())
}

func (s *Store) size() int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return len(s.records)
}

// put never replaces a plan.
func (s *Store) put(k key, r record) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !s.records[k.hash].plan.Exists() {
		s.records[k.hash], s.unsaved[k.hash] = r.turned(k.symmetry), r.turned(k.symmetry)
	}
}

// save writes the new records, with their steps, in one transaction. After an error the store must not be saved again.
func (s *Store) save() error {
	s.lock.Lock()
	unsaved := maps.Clone(s.unsaved)
	clear(s.unsaved)
	s.lock.Unlock()
	return s.db.Update(func(tx *bolt.Tx) (err error) {
		put := func(name []byte, key uint64, value any) {
			bucket, errBucket := tx.CreateBucketIfNotExists(name)
			data, errData := binary.Append(nil, binary.BigEndian, value)
			if err = errors.Join(err, errBucket, errData); err == nil {
				s.sum ^= checksum(number(key), bucket.Get(number(key))) ^ checksum(number(key), data)
				err = bucket.Put(number(key), data)
			}
		}
		saved := len(s.steps.Steps)
		for hash, r := range unsaved {
			put(recordsBucket, hash, storedRecord{s.steps.Add(r.plan), plan.Point(r.move), r.number, r.peak})
		}
		for i, step := range s.steps.Steps[saved:] {
			put(stepsBucket, uint64(saved+i), append([]proof.Reply{{Move: step.Move, Next: step.Otherwise}}, step.Replies...))
		}
		return errors.Join(err, s.seal(tx))
	})
}

func (s *Store) seal(tx *bolt.Tx) error {
	for _, name := range [][]byte{aboutBucket, stepsBucket, recordsBucket} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	about := tx.Bucket(aboutBucket)
	return errors.Join(about.Put(number(formatKey), number(storeFormat)), about.Put(number(sumKey), number(s.sum)))
}
