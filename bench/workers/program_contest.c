/* Programs that were written against blst: c-kzg, and the crate blst through blst_crate/works.rs.
 * The entrants differ only in the libblst.a that they link. The input is the seed of the blobs.
 *
 * TRUSTED_SETUP names c-kzg's file. For pairsmith's archive, BACKEND is its function P_backend. */
#include <string.h>

#include "ckzg.h"
#include "contest.h"
#include "entrant.h"

#define BLOBS 6
#define CELLS CELLS_PER_EXT_BLOB
#define DIGEST_BYTES 32

bool crate_verify(size_t k);
bool crate_verify_batch(void);
bool crate_verify_aggregate(void);

static Blob blobs[BLOBS];

/* What the verifications read. The cells are those of the first blob. */
static struct {
    KZGCommitment commitments[BLOBS], cell_commitments[CELLS];
    KZGProof blob_proofs[BLOBS], point_proofs[BLOBS], cell_proofs[CELLS];
    Bytes32 points[BLOBS], values[BLOBS];
    Cell cells[CELLS];
    uint64_t cell_indices[CELLS];
} proved;

/* What the works write. A verification that fails stops the worker instead. */
static struct {
    KZGCommitment commitment;
    KZGProof proofs[CELLS];
    Cell cells[CELLS];
} results;

static void require(bool holds)
{
    if (!holds)
        fail("a call failed, or refused a valid input");
}

static void load(KZGSettings *out, uint64_t precomputation)
{
    FILE *file = fopen(TRUSTED_SETUP, "r");

    require(file != NULL && load_trusted_setup_file(out, file, precomputation) == C_KZG_OK);
    fclose(file);
}

static void prove(const KZGSettings *setup)
{
    for (size_t i = 0; i < BLOBS; i++) {
        memcpy(&proved.points[i], &blobs[(i + 1) % BLOBS], sizeof proved.points[i]);
        require(blob_to_kzg_commitment(&proved.commitments[i], &blobs[i], setup) == C_KZG_OK);
        require(compute_blob_kzg_proof(&proved.blob_proofs[i], &blobs[i], &proved.commitments[i],
                                       setup) == C_KZG_OK);
        require(compute_kzg_proof(&proved.point_proofs[i], &proved.values[i], &blobs[i],
                                  &proved.points[i], setup) == C_KZG_OK);
    }
    require(compute_cells_and_kzg_proofs(proved.cells, proved.cell_proofs, blobs, setup) ==
            C_KZG_OK);
    for (size_t i = 0; i < CELLS; i++) {
        proved.cell_commitments[i] = proved.commitments[0];
        proved.cell_indices[i] = i;
    }
}

/* A setup takes seconds to load, so each waits for its first use. That is in the comparison of
 * the values, which is not timed. The first use of this one also fills `proved`. */
static const KZGSettings *plain_setup(void)
{
    static KZGSettings setup;

    if (setup.roots_of_unity == NULL) {
        load(&setup, 0);
        prove(&setup);
    }
    return &setup;
}

static const KZGSettings *precomputed_setup(void)
{
    static KZGSettings setup;

    if (setup.roots_of_unity == NULL)
        load(&setup, 8);
    return &setup;
}

static void run_commit(size_t k)
{
    require(blob_to_kzg_commitment(&results.commitment, &blobs[k % BLOBS], plain_setup()) ==
            C_KZG_OK);
}

static void run_verify_proof(size_t k)
{
    size_t i = k % BLOBS;
    bool holds = false;

    verify_kzg_proof(&holds, &proved.commitments[i], &proved.points[i], &proved.values[i],
                     &proved.point_proofs[i], plain_setup());
    require(holds);
}

static void compute_cells(KZGProof *proofs, size_t k, const KZGSettings *setup)
{
    require(compute_cells_and_kzg_proofs(results.cells, proofs, &blobs[k % BLOBS], setup) ==
            C_KZG_OK);
}

static void run_cell_proofs(size_t k)
{
    compute_cells(results.proofs, k, plain_setup());
}

static void run_cell_proofs_8(size_t k)
{
    compute_cells(results.proofs, k, precomputed_setup());
}

static void run_cells(size_t k)
{
    compute_cells(NULL, k, plain_setup());
}

static void run_verify_blobs(size_t k)
{
    bool holds = false;

    (void)k;
    verify_blob_kzg_proof_batch(&holds, blobs, proved.commitments, proved.blob_proofs, BLOBS,
                                plain_setup());
    require(holds);
}

static void run_verify_cells(size_t k)
{
    bool holds = false;

    (void)k;
    verify_cell_kzg_proof_batch(&holds, proved.cell_commitments, proved.cell_indices, proved.cells,
                                proved.cell_proofs, CELLS, plain_setup());
    require(holds);
}

static void run_verify(size_t k)
{
    require(crate_verify(k));
}

static void run_verify_batch(size_t k)
{
    (void)k;
    require(crate_verify_batch());
}

static void run_verify_aggregate(size_t k)
{
    (void)k;
    require(crate_verify_aggregate());
}

static void write_digest(uint8_t *out)
{
    blst_sha256(out, (const uint8_t *)&results, sizeof results);
}

#define ROW(work) {#work, run_##work, write_digest, DIGEST_BYTES}
const work contest_works[] = {
    ROW(commit),       ROW(verify_proof),     ROW(cell_proofs),      ROW(cell_proofs_8),
    ROW(verify_blobs), ROW(verify_cells),     ROW(cells),            ROW(verify),
    ROW(verify_batch), ROW(verify_aggregate), {NULL, NULL, NULL, 0},
};

/* Each element is the hash of the one before, cut to 254 bits so that it is below r. */
void contest_read_inputs(void)
{
    uint8_t seed[DIGEST_BYTES];
    const uint8_t *previous = seed;

    read_bytes(seed, sizeof seed);
    for (size_t i = 0; i < BLOBS; i++)
        for (size_t offset = 0; offset < BYTES_PER_BLOB; offset += DIGEST_BYTES) {
            uint8_t *element = &blobs[i].bytes[offset];

            blst_sha256(element, previous, DIGEST_BYTES);
            element[0] &= 0x3f;
            previous = element;
        }
}

const char *entrant_start(const char *curve)
{
    (void)curve;
#ifdef BACKEND
    extern const char *BACKEND(void);
    return BACKEND();
#else
    return "default";
#endif
}
