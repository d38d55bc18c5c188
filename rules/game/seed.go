package game

import (
	"encoding/binary"
	"math/rand/v2"
)

// Seed decides everything that is random in a game.
type Seed int64

// seedBits is the size of the seeds that we make. A larger number would not be exact in JSON.
const seedBits = 53

// NewSeed returns an unpredictable seed.
func NewSeed() Seed {
	return Seed(rand.Int64N(1 << seedBits))
}

// Derive returns the nth seed for some purpose, named in at most 16 bytes. It
// goes through a cipher, so a player who is handed one derived seed cannot work
// back to its opponent's.
func (s Seed) Derive(purpose string, n int) Seed {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], uint64(s))
	binary.LittleEndian.PutUint64(key[8:], uint64(n))
	copy(key[16:], purpose)
	return Seed(rand.NewChaCha8(key).Uint64() >> (64 - seedBits))
}

// Rand returns a source of random numbers. The same seed always gives the same numbers.
func (s Seed) Rand() *rand.Rand {
	return rand.New(rand.NewPCG(uint64(s), uint64(s)))
}
