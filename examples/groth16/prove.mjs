// Has snarkjs set up a tiny circuit and prove it. Writes key.json, proof.json and public.json.

import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import * as binary from "@iden3/binfileutils";
import { writeR1cs } from "r1csfile";
import { curves, groth16, powersOfTau, zKey } from "snarkjs";

const curve = await curves.getCurveFromName("bn128");
const ELEMENT_BYTES = 32;

// "I know a and b with this product and this sum." A constraint is [left, right, their product].
const [ONE, PRODUCT, SUM, A, B] = [0, 1, 2, 3, 4];
const witness = [1n, 61n * 53n, 61n + 53n, 61n, 53n];
const sum = (...wires) => Object.fromEntries(wires.map((wire) => [wire, curve.Fr.one]));
const constraints = [
  [sum(A), sum(B), sum(PRODUCT)],
  [sum(A, B), sum(ONE), sum(SUM)],
];

// The two files that circom would write.
await writeR1cs("circuit.r1cs", {
  curve,
  prime: curve.r,
  n8: ELEMENT_BYTES,
  nVars: witness.length,
  nLabels: witness.length,
  nOutputs: 0,
  nPubInputs: 2,
  nPrvInputs: 2,
  constraints,
  map: [...witness.keys()],
});
const file = await binary.createBinFile("witness.wtns", "wtns", 2, 2);
await binary.startWriteSection(file, 1);
await file.writeULE32(ELEMENT_BYTES);
await binary.writeBigInt(file, curve.r, ELEMENT_BYTES);
await file.writeULE32(witness.length);
await binary.endWriteSection(file);
await binary.startWriteSection(file, 2);
for (const value of witness) await binary.writeBigInt(file, value, ELEMENT_BYTES);
await binary.endWriteSection(file);
await file.close();

// A ceremony of one party, who could forge proofs.
const entropy = () => randomBytes(32).toString("hex");
await powersOfTau.newAccumulator(curve, 3, "0.ptau");
await powersOfTau.contribute("0.ptau", "1.ptau", "example", entropy());
await powersOfTau.preparePhase2("1.ptau", "2.ptau");
await zKey.newZKey("circuit.r1cs", "2.ptau", "0.zkey");
await zKey.contribute("0.zkey", "1.zkey", "example", entropy());

const key = await zKey.exportVerificationKey("1.zkey");
const { proof, publicSignals } = await groth16.prove("1.zkey", "witness.wtns");
if (!(await groth16.verify(key, publicSignals, proof))) throw new Error("snarkjs refuses its proof");
for (const [name, value] of Object.entries({ key, proof, public: publicSignals })) {
  writeFileSync(`${name}.json`, JSON.stringify(value, null, 1));
}
await curve.terminate();
