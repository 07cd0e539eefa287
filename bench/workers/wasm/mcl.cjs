// mcl-wasm as a worker of the protocol that worker.py describes. Its values stay in its own memory,
// and the timed calls go straight to its exports.

const { readSync, writeSync } = require("node:fs");
const mcl = require("mcl-wasm");

const CURVES = {
    bn254_nogami: [mcl.BN254, 32],
    alt_bn128: [mcl.BN_SNARK1, 32],
    bls12_381: [mcl.BLS12_381, 48],
    bls12_377: [mcl.BLS12_377, 48],
};
const PAIRS = 20;
const BATCH = 64;

function* words() {
    const chunk = Buffer.alloc(1 << 16);
    let rest = "";
    for (let count; (count = readSync(0, chunk)) > 0; ) {
        const pieces = (rest + chunk.toString("ascii", 0, count)).split(/\s+/);
        rest = pieces.pop();
        yield* pieces.filter(Boolean);
    }
}

async function main() {
    const [curve, bytes] = CURVES[process.argv[2]];
    await mcl.init(curve);
    const { mod } = mcl;
    const input = words();
    const reply = (text) => writeSync(1, `${text}\n`);

    let digits = "";
    const coordinates = (count) =>
        Array.from({ length: count }, () => {
            while (digits.length < 2 * bytes) digits += input.next().value;
            const element = digits.slice(0, 2 * bytes);
            digits = digits.slice(2 * bytes);
            return element;
        }).join(" ");
    // The points of each group lie in one array.
    const loader = (point, count) => {
        const size = point.a_.byteLength;
        const array = mod._malloc(PAIRS * size);
        return (k) => {
            point.setStr(`1 ${coordinates(count)}`, 16);
            point.copyToMem(array + k * size);
            return array + k * size;
        };
    };
    const loaders = [loader(new mcl.G1(), 2), loader(new mcl.G2(), 4)];
    const pairs = Array.from({ length: PAIRS }, (_, k) => loaders.map((load) => load(k)));

    const value = new mcl.GT();
    const result = value._alloc();
    const loops = pairs.map(() => value._alloc());
    const works = {
        pairing: (k) => mod._mclBn_pairing(result, ...pairs[k]),
        miller_loop: (k) => mod._mclBn_millerLoop(loops[k], ...pairs[k]),
        final_exponent: (k) => mod._mclBn_finalExp(result, loops[k]),
        product() {
            mod._mclBn_millerLoopVec(result, ...pairs[0], PAIRS);
            mod._mclBn_finalExp(result, result);
        },
        batch(k) {
            for (let i = 0; i < BATCH; i++) works.pairing((k + i) % PAIRS);
        },
    };
    pairs.forEach((_, k) => works.miller_loop(k));
    reply("wasm");

    let turn = 0;
    for (const request of input) {
        const [work, number] = [works[input.next().value], Number(input.next().value)];
        if (request === "value") {
            work(number % PAIRS);
            value._save(result);
            const elements = value.getStr(16).split(" ");
            reply(elements.map((each) => each.padStart(2 * bytes, "0")).join(""));
            continue;
        }
        const times = Array.from({ length: number }, () => {
            const start = process.hrtime.bigint();
            work(++turn % PAIRS);
            return Number(process.hrtime.bigint() - start);
        });
        reply(Math.min(...times));
    }
}

main();
