//! Signs its argument with a BLS key on bls12_381, and verifies the signature.
use std::{env, ffi::c_int};

const TAG: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";

type SecretKey = [u8; 32];
type PublicKey = [u8; 48];
type Signature = [u8; 96];

#[rustfmt::skip]
extern "C" {
    fn curve_bls_minpk_key_gen(sk: &mut SecretKey, ikm: *const u8, ikm_len: usize,
                               key_info: *const u8, key_info_len: usize) -> c_int;
    fn curve_bls_minpk_sk_to_pk(pk: &mut PublicKey, sk: &SecretKey) -> c_int;
    fn curve_bls_minpk_sign(sig: &mut Signature, sk: &SecretKey, msg: *const u8, msg_len: usize,
                            dst: *const u8, dst_len: usize) -> c_int;
    fn curve_bls_minpk_verify(pk: &PublicKey, sig: &Signature, msg: *const u8, msg_len: usize,
                              dst: *const u8, dst_len: usize) -> c_int;
}

/// Any `curve_status` but zero.
#[derive(Debug)]
struct Status(#[allow(dead_code)] c_int);

fn check(status: c_int) -> Result<(), Status> {
    (status == 0).then_some(()).ok_or(Status(status))
}

// Each call is sound because the arrays have the header's sizes, and each slice brings its length.

fn key_pair(seed: &[u8]) -> Result<(SecretKey, PublicKey), Status> {
    let (mut sk, mut pk) = ([0; 32], [0; 48]);
    check(unsafe { curve_bls_minpk_key_gen(&mut sk, seed.as_ptr(), seed.len(), [].as_ptr(), 0) })?;
    check(unsafe { curve_bls_minpk_sk_to_pk(&mut pk, &sk) })?;
    Ok((sk, pk))
}

fn sign(sk: &SecretKey, msg: &[u8]) -> Result<Signature, Status> {
    let mut sig = [0; 96];
    check(unsafe {
        curve_bls_minpk_sign(&mut sig, sk, msg.as_ptr(), msg.len(), TAG.as_ptr(), TAG.len())
    })?;
    Ok(sig)
}

fn verify(pk: &PublicKey, sig: &Signature, msg: &[u8]) -> Result<(), Status> {
    check(unsafe {
        curve_bls_minpk_verify(pk, sig, msg.as_ptr(), msg.len(), TAG.as_ptr(), TAG.len())
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn main() -> Result<(), Status> {
    let message = env::args().nth(1).unwrap_or("hello".into());
    let (sk, pk) = key_pair(b"a real seed is 32 secret random bytes")?;
    let sig = sign(&sk, message.as_bytes())?;
    println!("key {}\nsignature {}", hex(&pk), hex(&sig));
    for text in [message.clone(), message + "!"] {
        let is_valid = verify(&pk, &sig, text.as_bytes()).is_ok();
        println!("{text}: {}", if is_valid { "valid" } else { "invalid" });
    }
    Ok(())
}
