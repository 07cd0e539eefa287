package main

import (
	"slices"

	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/utils/cpu"
)

// Each entrant, by its contest and its curve.
var entrants = map[string]func() entrant{
	"protocol bls12_381":   enterSums,
	"precompile alt_bn128": enterPrecompiles,
	"pairing alt_bn128": func() entrant {
		return enter(bn254.Pair, bn254.MillerLoop, bn254.FinalExponentiation)
	},
	"pairing bls12_381": func() entrant {
		return enter(bls12381.Pair, bls12381.MillerLoop, bls12381.FinalExponentiation)
	},
	"pairing bls12_377": func() entrant {
		return enter(bls12377.Pair, bls12377.MillerLoop, bls12377.FinalExponentiation)
	},
}

func path() string {
	if cpu.SupportADX {
		return "adx"
	}
	return "baseline"
}

type encoded[T any] interface {
	*T
	Marshal() []byte
	Unmarshal([]byte) error
}

// gnark-crypto writes the coefficients of an extension field highest first.
func reverseCoefficients(element []byte, count int) []byte {
	coefficients := slices.Collect(slices.Chunk(element, len(element)/count))
	slices.Reverse(coefficients)
	return slices.Concat(coefficients...)
}

func enter[G1, G2, GT any, InG1 encoded[G1], InG2 encoded[G2], InGT encoded[GT]](
	pair func([]G1, []G2) (GT, error),
	millerLoop func([]G1, []G2) (GT, error),
	finalExponent func(*GT, ...*GT) GT,
) entrant {
	p, q, loops := make([]G1, cases), make([]G2, cases), make([]GT, cases)
	var result GT
	// The pairing functions fail only on slices of unequal length.
	return entrant{
		lines: cases,
		load: func(k int, pair []byte) {
			third := len(pair) / 3
			x, y := pair[third:2*third], pair[2*third:]
			must(InG1(&p[k]).Unmarshal(pair[:third]))
			must(InG2(&q[k]).Unmarshal(append(reverseCoefficients(x, 2), reverseCoefficients(y, 2)...)))
			loops[k], _ = millerLoop(p[k:k+1], q[k:k+1])
		},
		work: map[string]func(int){
			"pairing": func(k int) { result, _ = pair(p[k:k+1], q[k:k+1]) },
			"product": func(int) { result, _ = pair(p, q) },
			"batch": func(k int) {
				for i := range batch {
					j := (k + i) % cases
					result, _ = pair(p[j:j+1], q[j:j+1])
				}
			},
			"miller_loop":    func(k int) { loops[k], _ = millerLoop(p[k:k+1], q[k:k+1]) },
			"final_exponent": func(k int) { result = finalExponent(&loops[k]) },
		},
		result: func() []byte { return reverseCoefficients(InGT(&result).Marshal(), 12) },
	}
}
