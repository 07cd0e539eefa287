package main

import (
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
)

const terms = 65536

// enterSums enters the sums of multiples, on the terms that protocols.h describes.
func enterSums() entrant {
	scalars, projective := make([]fr.Element, terms), make([]bls12381.G1Jac, terms)
	var points []bls12381.G1Affine
	var result bls12381.G1Jac
	sum := func(first, n int) {
		_, err := result.MultiExp(points[:n], scalars[first:first+n], ecc.MultiExpConfig{NbTasks: 1})
		must(err)
	}
	return entrant{
		lines: 1,
		load: func(_ int, seed []byte) {
			scalars[0].SetBytes(seed)
			projective[0], _, _, _ = bls12381.Generators()
			for i := 1; i < terms; i++ {
				scalars[i].Square(&scalars[i-1]).Add(&scalars[i], &scalars[0])
				projective[i].Double(&projective[i-1]).AddAssign(&projective[0])
			}
			points = bls12381.BatchJacobianToAffineG1(projective)
		},
		work: map[string]func(int){
			"g1_msm_64":   func(k int) { sum(64*k, 64) },
			"g1_msm_4096": func(k int) { sum(k, 4096) },
			"g1_msm":      func(int) { sum(0, terms) },
		},
		result: func() []byte {
			compressed := new(bls12381.G1Affine).FromJacobian(&result).Bytes()
			return compressed[:]
		},
	}
}

// enterPrecompiles enters EIP-196 and EIP-197. Unmarshal checks the curve and the subgroup.
func enterPrecompiles() entrant {
	const g1Bytes, g2Bytes, checkedPairs = 64, 128, 4
	const mulStart, checkStart = 2 * g1Bytes, 3*g1Bytes + 32
	var inputs [cases][]byte
	var output []byte
	readG1 := func(in []byte) (point bn254.G1Affine) {
		must(point.Unmarshal(in[:g1Bytes]))
		return
	}
	return entrant{
		lines: cases,
		load:  func(k int, line []byte) { inputs[k] = line },
		work: map[string]func(int){
			"add": func(k int) {
				a, b := readG1(inputs[k]), readG1(inputs[k][g1Bytes:])
				output = a.Add(&a, &b).Marshal()
			},
			"mul": func(k int) {
				point := readG1(inputs[k][mulStart:])
				factor := new(big.Int).SetBytes(inputs[k][mulStart+g1Bytes : checkStart])
				output = point.ScalarMultiplication(&point, factor).Marshal()
			},
			"check": func(k int) {
				var p [checkedPairs]bn254.G1Affine
				var q [checkedPairs]bn254.G2Affine
				for i := range checkedPairs {
					pair := inputs[k][checkStart+i*(g1Bytes+g2Bytes):]
					p[i] = readG1(pair)
					must(q[i].Unmarshal(pair[g1Bytes : g1Bytes+g2Bytes]))
				}
				isOne, err := bn254.PairingCheck(p[:], q[:])
				must(err)
				output = make([]byte, 32)
				if isOne {
					output[31] = 1
				}
			},
		},
		result: func() []byte { return output },
	}
}
