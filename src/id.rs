//! Operator IDs, and the arithmetic that makes them.

use std::fmt;
use std::str::FromStr;

use murmur3::murmur3_x64_128_of_slice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use tsify::Tsify;

use crate::Error;

/// The ID of an operator, or of the job vertex that it heads: 32 lower-case hex digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema, Tsify)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = "^[0-9a-fA-F]{32}$"))]
#[tsify(type = "string")]
pub struct OperatorId([u8; 16]);

/// What Flink multiplies each byte by before it mixes in an input's ID.
const MULTIPLIER: u64 = 37;

impl OperatorId {
    /// The ID with these bytes, in the order that Flink stores and prints them.
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    /// The bytes, in the order that Flink stores and prints them.
    pub const fn to_bytes(self) -> [u8; 16] {
        self.0
    }

    /// The ID of any operator that has this uid, wherever it stands in the job.
    pub fn of_uid(uid: &str) -> Self {
        Self::of_bytes(uid.as_bytes())
    }

    /// The start of a generated ID, before the inputs are [folded in](Self::fold).
    #[inline(always)]
    pub fn of_position(position: usize, chained_outputs: usize) -> Self {
        // Nearly every operator fits the array, which spares the hasher an allocation.
        match [(position as u32).to_le_bytes(); 8].get(..=chained_outputs) {
            Some(words) => Self::of_bytes(words.as_flattened()),
            None => Self::of_bytes(&Self::position_bytes(position, chained_outputs)),
        }
    }

    /// What [`of_position`](Self::of_position) hashes: the position, and again for each chained output.
    pub fn position_bytes(position: usize, chained_outputs: usize) -> Vec<u8> {
        (position as u32).to_le_bytes().repeat(chained_outputs + 1)
    }

    /// Mixes in the ID of one input: `byte * 37 ^ input`, for each byte.
    #[inline(always)]
    #[must_use]
    pub fn fold(self, input: Self) -> Self {
        Self::from_word(scale_bytes(self.word(), MULTIPLIER) ^ input.word())
    }

    /// The two low bits of each byte. Multiplying by 37 leaves them as they are, so for them
    /// [`fold`](Self::fold) is a plain XOR, in which the order of the inputs plays no part.
    #[inline]
    pub(crate) fn sketch(self) -> u32 {
        let low_bits = self.word() & u128::from_le_bytes([3; 16]);
        let half = low_bits as u64 | ((low_bits >> 64) as u64) << 2;
        half as u32 | ((half >> 32) as u32) << 4
    }

    #[inline]
    fn of_bytes(bytes: &[u8]) -> Self {
        Self::from_word(murmur3_x64_128_of_slice(bytes, 0))
    }

    /// The ID as 128 bits, on which the last step of a [`fold`](Self::fold) is an XOR.
    #[inline]
    pub(crate) fn word(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    #[inline]
    fn from_word(word: u128) -> Self {
        Self(word.to_le_bytes())
    }

    pub(crate) fn with_hex<T>(self, read: impl FnOnce(&str) -> T) -> T {
        let mut digits = [0; 32];
        for (pair, byte) in digits.chunks_exact_mut(2).zip(self.0) {
            pair[0] = b"0123456789abcdef"[usize::from(byte >> 4)];
            pair[1] = b"0123456789abcdef"[usize::from(byte & 15)];
        }
        read(str::from_utf8(&digits).expect("hex digits are ASCII"))
    }
}

/// Multiplies each byte by a `factor` below 256, wrapping. Every other byte is masked out, so that
/// no product carries into its neighbour.
#[inline(always)]
fn scale_bytes(word: u128, factor: u64) -> u128 {
    const EVEN: u64 = 0x00ff_00ff_00ff_00ff;
    let half = |x: u64| (((x & EVEN) * factor) & EVEN) | ((x & !EVEN).wrapping_mul(factor) & !EVEN);
    u128::from(half((word >> 64) as u64)) << 64 | u128::from(half(word as u64))
}

impl FromStr for OperatorId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_hex = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        match u128::from_str_radix(text, 16) {
            Ok(value) if is_hex => Ok(Self(value.to_be_bytes())),
            _ => Err(Error::Argument(format!("{text:?} is not an operator ID, which is 32 hex digits"))),
        }
    }
}

impl TryFrom<String> for OperatorId {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl fmt::Display for OperatorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_hex(|hex| f.pad(hex))
    }
}

impl fmt::Debug for OperatorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for OperatorId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_hex(|hex| serializer.serialize_str(hex))
    }
}
