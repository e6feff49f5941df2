//! A uid for an ID that already exists, by running MurmurHash3 (x64, 128 bits) backwards.
//!
//! The uid is a prefix of whole blocks, one more block `k1 k2`, and a tail `t1 t2` of 8 and 4 bytes. The tail is
//! only XORed into the state, and the block's first half depends on `k1` alone. So each `t1` forces a `k1`, each
//! `t2` then forces a `k2`, and about one try in 84,000 forces eight letters and digits.

use crate::OperatorId;

const BLOCK: usize = 16;
const TAIL: usize = 12;
const ALPHABET: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

const C1: u64 = 0x87c3_7b91_1142_53d5;
const C2: u64 = 0x4cf5_ad43_2745_937f;
const FINAL_FACTORS: [u64; 2] = [0xff51_afd7_ed55_8ccd, 0xc4ce_b9fe_1a85_ec53];

/// How one half of the state takes in eight bytes: `h = rotl(h ^ rotl(k * a, r) * b, s) + other) * 5 + n`.
struct Lane {
    factors: [u64; 2],
    inverses: [u64; 2],
    key_rotation: u32,
    state_rotation: u32,
    addend: u64,
}

const FIRST: Lane = Lane {
    factors: [C1, C2],
    inverses: [inverse(C1), inverse(C2)],
    key_rotation: 31,
    state_rotation: 27,
    addend: 0x52dc_e729,
};
const SECOND: Lane = Lane {
    factors: [C2, C1],
    inverses: [inverse(C2), inverse(C1)],
    key_rotation: 33,
    state_rotation: 31,
    addend: 0x3849_5ab5,
};

/// A uid whose hash is `id`: the prefix, padded with `-`, and 28 letters and digits. The same on every call.
pub fn mint_uid(id: OperatorId, prefix: &str) -> String {
    let padding = if prefix.is_empty() { 0 } else { BLOCK - prefix.len() % BLOCK };
    let mut prefix = prefix.to_owned() + &"-".repeat(padding);
    loop {
        match complete(&prefix, id).filter(|uid| OperatorId::of_uid(uid) == id) {
            Some(uid) => return uid,
            // All fifteen million second tails have failed, which has odds of e⁻¹⁷⁵.
            None => prefix += &"-".repeat(BLOCK),
        }
    }
}

fn complete(prefix: &str, id: OperatorId) -> Option<String> {
    let [start1, start2] = unfinalize(OperatorId::of_uid(prefix), prefix.len());
    let [end1, end2] = unfinalize(id, prefix.len() + BLOCK + TAIL);
    let (k1, t1) = FIRST.solve::<8>(start1, start2, end1)?;
    let (k2, t2) = SECOND.solve::<4>(start2, end1 ^ FIRST.mix(t1), end2)?;
    let bytes = [k1, k2, t1, t2].map(u64::to_le_bytes);
    Some(prefix.to_owned() + str::from_utf8(&bytes.as_flattened()[..BLOCK + TAIL]).ok()?)
}

impl Lane {
    #[inline]
    fn mix(&self, key: u64) -> u64 {
        key.wrapping_mul(self.factors[0]).rotate_left(self.key_rotation).wrapping_mul(self.factors[1])
    }

    /// The half block, and the tail of `N` bytes, that take this half of the state from `start` to `end`.
    fn solve<const N: usize>(&self, start: u64, other_half: u64, end: u64) -> Option<(u64, u64)> {
        const FIFTH: u64 = inverse(5);
        let mut lead = [0; 8];
        lead[4..N].fill(b'0');
        for count in 0..ALPHABET.len().pow(3) {
            lead[1..4]
                .copy_from_slice(&[count, count / 62, count / 62 / 62].map(|digit| ALPHABET[digit % 62]));
            for &first in ALPHABET {
                let tail = u64::from_le_bytes(lead) | u64::from(first);
                let rotated = (end ^ self.mix(tail))
                    .wrapping_sub(self.addend)
                    .wrapping_mul(FIFTH)
                    .wrapping_sub(other_half);
                let mixed = rotated.rotate_right(self.state_rotation) ^ start;
                let key = mixed
                    .wrapping_mul(self.inverses[1])
                    .rotate_right(self.key_rotation)
                    .wrapping_mul(self.inverses[0]);
                if key & u64::from_le_bytes([0x80; 8]) == 0
                    && key.to_le_bytes().iter().all(u8::is_ascii_alphanumeric)
                {
                    return Some((key, tail));
                }
            }
        }
        None
    }
}

/// The two halves of the state that `length` bytes must leave, for their hash to be `id`.
fn unfinalize(id: OperatorId, length: usize) -> [u64; 2] {
    let separate = |[h1, h2]: [u64; 2]| [h1.wrapping_sub(h2.wrapping_sub(h1)), h2.wrapping_sub(h1)];
    let unshift = |h: u64| h ^ h >> 33;
    let unmix = |h: u64| {
        FINAL_FACTORS.iter().rfold(unshift(h), |h, &factor| unshift(h.wrapping_mul(inverse(factor))))
    };
    separate(separate([id.word() as u64, (id.word() >> 64) as u64]).map(unmix)).map(|h| h ^ length as u64)
}

/// The inverse of an odd number modulo 2⁶⁴, by Newton's method.
const fn inverse(odd: u64) -> u64 {
    let mut inverse = odd;
    while odd.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse
}
