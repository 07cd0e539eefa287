//! Verifications as an Ethereum client makes them. Each signature is checked for its subgroup.
//! The keys are not, since a client checks them once, when it learns them.

use std::array::from_fn;
use std::sync::LazyLock;

use blst::min_pk::{AggregateSignature, PublicKey, SecretKey, Signature};
use blst::{blst_scalar, BLST_ERROR::BLST_SUCCESS};

const TAG: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";
const BATCH: usize = 64;
const RANDOMIZER_BITS: usize = 64;
const COMMITTEE: usize = 512;

struct Inputs {
    keys: [PublicKey; COMMITTEE],
    messages: [[u8; 32]; BATCH],
    /// Of message i, by key i.
    signatures: [Signature; BATCH],
    randomizers: [blst_scalar; BATCH],
    /// Of the first message, by all keys.
    aggregate: Signature,
}

static INPUTS: LazyLock<Inputs> = LazyLock::new(|| {
    let secrets: [SecretKey; COMMITTEE] = from_fn(secret_key);
    let messages: [[u8; 32]; BATCH] = from_fn(|i| [i as u8; 32]);
    let votes = secrets
        .each_ref()
        .map(|secret| secret.sign(&messages[0], TAG, &[]));
    Inputs {
        keys: secrets.each_ref().map(SecretKey::sk_to_pk),
        messages,
        signatures: from_fn(|i| secrets[i].sign(&messages[i], TAG, &[])),
        randomizers: from_fn(randomizer),
        aggregate: AggregateSignature::aggregate(&votes.each_ref(), false)
            .unwrap()
            .to_signature(),
    }
});

fn secret_key(number: usize) -> SecretKey {
    SecretKey::key_gen(&[0; 32], &number.to_le_bytes()).unwrap()
}

/// Its bits are the low ones of a key that signs nothing.
fn randomizer(number: usize) -> blst_scalar {
    let bytes = secret_key(COMMITTEE + number).to_bytes();
    let mut scalar = blst_scalar::default();
    scalar.b[..RANDOMIZER_BITS / 8].copy_from_slice(&bytes[32 - RANDOMIZER_BITS / 8..]);
    scalar
}

#[no_mangle]
pub extern "C" fn crate_verify(case: usize) -> bool {
    let Inputs {
        keys,
        messages,
        signatures,
        ..
    } = &*INPUTS;
    let i = case % BATCH;
    signatures[i].verify(true, &messages[i], TAG, &[], &keys[i], false) == BLST_SUCCESS
}

#[no_mangle]
pub extern "C" fn crate_verify_batch() -> bool {
    let Inputs {
        keys,
        messages,
        signatures,
        randomizers,
        ..
    } = &*INPUTS;
    let messages = messages.each_ref().map(|message| &message[..]);
    let keys: [&PublicKey; BATCH] = from_fn(|i| &keys[i]);
    let status = Signature::verify_multiple_aggregate_signatures(
        &messages,
        TAG,
        &keys,
        false,
        &signatures.each_ref(),
        true,
        randomizers,
        RANDOMIZER_BITS,
    );
    status == BLST_SUCCESS
}

#[no_mangle]
pub extern "C" fn crate_verify_aggregate() -> bool {
    let Inputs {
        keys,
        messages,
        aggregate,
        ..
    } = &*INPUTS;
    aggregate.fast_aggregate_verify(true, &messages[0], TAG, &keys.each_ref()) == BLST_SUCCESS
}
