package proof

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

const smallProof = "../../../../internal/release/compat/testdata/0.2.0/gomoku.proof"

func stored(t *testing.T, path string) (*Proof, []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := Read(bufio.NewReader(bytes.NewReader(data)))
	if err != nil {
		t.Fatal(err)
	}
	return p, data
}

// winsEveryGame is the checker without its zones: it tries every empty square.
func (r *reader) winsEveryGame(move Point, at Link, passed map[visit]bool) bool {
	if r.five(attacker) != none {
		return true
	}
	if !r.empty.has(move) {
		return false
	}
	r.put(move, attacker)
	defer r.take(move, attacker)
	if r.five(defender) != none {
		return false
	}
	v, replies := visit{at.Step, r.stones[at.Symmetry]}, r.empty
	if five := r.five(attacker); five != none {
		replies = set{}
		replies.add(five)
	} else if passed[v] {
		return true
	}
	for reply := range replies.all() {
		r.put(reply, defender)
		answer, next := r.answer(at, reply)
		won := r.winsEveryGame(answer, next, passed)
		if r.take(reply, defender); !won {
			return false
		}
	}
	passed[v] = true
	return true
}

// Each trial follows the proof for a few moves, adds stones of white's that it may or may not
// survive, and may take a listed reply away.
func TestZonesAcceptJustWhatTryingEveryReplyAccepts(t *testing.T) {
	p, _ := stored(t, smallProof)
	random, verdicts := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for range 40 {
		claim := p.wander(random, 2+random.IntN(3))
		for range random.IntN(4) {
			if extra := Point(3 + random.IntN(9) + p.Size*(3+random.IntN(9))); !slices.Contains(slices.Concat(claim.Attacker, claim.Defender), extra) {
				claim.Defender = append(claim.Defender, extra)
			}
		}
		step := &p.Steps[claim.Start.Step]
		whole := step.Replies
		if len(whole) > 0 && random.IntN(4) == 0 {
			at := random.IntN(len(whole))
			step.Replies = slices.Delete(slices.Clone(whole), at, at+1)
		}
		r := p.newReader()
		want := r.setUp(claim) == nil && r.winsEveryGame(r.move(claim.Start), claim.Start, map[visit]bool{})
		if err := p.Check(claim); (err == nil) != want {
			t.Fatalf("after %v the check gives %v, but every game is won: %v", p.Moves(claim), err, want)
		}
		verdicts[want]++
		step.Replies = whole
	}
	if verdicts[true] < 10 || verdicts[false] < 10 {
		t.Errorf("too few of some verdict: %v", verdicts)
	}
}

// wander follows some listed replies from the first claim, and returns the claim that the proof makes there.
func (p *Proof) wander(random *rand.Rand, moves int) Claim {
	claim := p.Claims[0]
	for range moves {
		step, at := p.Steps[claim.Start.Step], claim.Start
		if len(step.Replies) == 0 {
			break
		}
		reply := step.Replies[random.IntN(len(step.Replies))]
		move, defence := at.Symmetry.apply(step.Move, p.Size), at.Symmetry.apply(reply.Move, p.Size)
		if slices.Contains(slices.Concat(claim.Attacker, claim.Defender), defence) {
			break
		}
		claim = Claim{append(slices.Clip(claim.Attacker), move), append(slices.Clip(claim.Defender), defence), reply.Next.within(at)}
	}
	return claim
}

// b2 and c2 are far from the double three. After one quiet move, d2 makes them a three, and the default loses to it.
func TestAFarReplyThatPreparesFoursIsTried(t *testing.T) {
	at := func(name string) Point { return Point(int(name[0]-'a') + 15*int(name[1]-'1')) }
	p := Proof{Size: 15, Steps: []Step{
		{}, {Move: at("i8")}, {Move: at("h9")},
		{Move: at("h8"), Otherwise: Link{Step: 1}, Replies: []Reply{{at("e8"), Link{Step: 2}}, {at("i8"), Link{Step: 2}}, {at("j8"), Link{Step: 2}}}},
		{Move: at("h7"), Otherwise: Link{Step: 3}},
	}}
	claim := Claim{Attacker: []Point{at("f8"), at("g8"), at("h6")}, Defender: []Point{at("b2"), at("c2")}, Start: Link{Step: 4}}
	if err := p.Check(claim); err == nil || !strings.HasPrefix(err.Error(), "h7 a2:") && !strings.HasPrefix(err.Error(), "h7 d2:") {
		t.Errorf("got %v, want a failure in row 2", err)
	}
}

func TestLinksComposeAsTheirSymmetriesDo(t *testing.T) {
	const size, point = 15, 1
	for outer := range Symmetry(symmetries) {
		if inverses[outer].apply(outer.apply(point, size), size) != point {
			t.Errorf("%d is not undone by %d", outer, inverses[outer])
		}
		for inner := range Symmetry(symmetries) {
			if both := (Link{Symmetry: inner}).within(Link{Symmetry: outer}).Symmetry; both.apply(point, size) != outer.apply(inner.apply(point, size), size) {
				t.Errorf("%d within %d is not %d", inner, outer, both)
			}
		}
	}
}

func TestAProofOfFormat2StillChecks(t *testing.T) {
	p, _ := stored(t, smallProof)
	if err := p.Check(p.Claims[0]); err != nil || strings.Join(p.Moves(p.Claims[0]), " ") != "h8 d8 i9 h9" {
		t.Errorf("after %v: %v", p.Moves(p.Claims[0]), err)
	}
}

func TestADamagedOrForeignFileIsNamedAsSuch(t *testing.T) {
	_, whole := stored(t, smallProof)
	packed := func(text string) string {
		var data bytes.Buffer
		w := gzip.NewWriter(&data)
		if _, err := w.Write([]byte(text)); err != nil || w.Close() != nil {
			t.Fatal("cannot pack", err)
		}
		return data.String()
	}
	for data, want := range map[string]string{
		"": "no proof", "{}": "no proof", packed("a letter"): "no proof", packed(magic + "\x03"): "format 3",
		string(whole[:len(whole)/2]):                     "damaged",
		string(whole[:200]) + "xy" + string(whole[202:]): "damaged",
		// The only step leads to itself.
		packed(magic + "\x02\x0f\x01\x00\x00\x10\x01\x00\x10"): "out of range",
	} {
		if _, err := Read(bufio.NewReader(strings.NewReader(data))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", data, err, want)
		}
	}
}

// The command check takes the whole, in most of a minute. Some parts show that the file still means what it did.
func TestTheStoredProofIsOfTheEmptyBoardAndItsPartsHoldUntilSpoiled(t *testing.T) {
	p, _ := stored(t, "../../black.proof")
	if len(p.Claims) != 1 || len(p.Moves(p.Claims[0])) != 0 {
		t.Fatalf("%d claims, the first after %v", len(p.Claims), p.Moves(p.Claims[0]))
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		claim := p.wander(random, 4)
		if err := p.Check(claim); err != nil {
			t.Errorf("after %v: %v", p.Moves(claim), err)
		}
		step := &p.Steps[claim.Start.Step]
		whole := *step
		// A stone in a corner makes no threat, and the steps after it miss the one that was meant.
		if step.Move = 0; p.Check(claim) == nil {
			t.Errorf("after %v a corner passes for %s", p.Moves(claim), p.Name(whole.Move))
		}
		*step = whole
	}
}
