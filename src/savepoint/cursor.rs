//! Big-endian primitives, read through a window on the file. What is skipped is never fetched, and no
//! length is believed beyond the bytes that are left.

use super::Source;
use crate::Error;

/// What went wrong where. It is small, since every read returns a `Result` with it.
#[derive(Clone, Copy, Debug)]
pub struct Fault {
    offset: u64,
    expected: &'static str,
    /// The value that stood there, unless the file had ended.
    found: Option<i64>,
}

pub type Read<T> = Result<T, Fault>;

impl From<Fault> for Error {
    fn from(Fault { offset, expected, found }: Fault) -> Self {
        let problem = match found {
            Some(found) => format!("is damaged: expected {expected}, found {found}"),
            None => format!("is cut off or damaged: expected {expected}, but the file ends first"),
        };
        Self::Metadata { offset, problem }
    }
}

/// The window starts at this size after a jump, and doubles for as long as it is read through.
const SMALLEST_WINDOW: usize = 1 << 10;
const LARGEST_WINDOW: usize = 1 << 16;

/// A place in a file.
pub struct Cursor<'a> {
    source: &'a mut dyn Source,
    length: u64,
    offset: u64,
    window: Vec<u8>,
    /// The offset of the window's first byte. Never above `offset`.
    window_start: u64,
}

/// Decodes Java's modified UTF-8.
pub fn decode(utf: &[u8]) -> String {
    simd_cesu8::mutf8::decode_lossy(utf).into_owned()
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a mut dyn Source) -> Self {
        Self { length: source.length(), source, offset: 0, window: Vec::new(), window_start: 0 }
    }

    /// How many bytes are left.
    pub fn left(&self) -> u64 {
        self.length - self.offset
    }

    /// The fault for the `size` bytes just read, whose value is not what was `expected`.
    #[cold]
    pub fn unexpected(&self, size: u64, found: impl Into<i64>, expected: &'static str) -> Fault {
        Fault { offset: self.offset - size, expected, found: Some(found.into()) }
    }

    fn ended(&self, expected: &'static str) -> Fault {
        Fault { offset: self.offset, expected, found: None }
    }

    /// Makes the window hold the next `count` bytes, and returns where in it they start.
    #[inline]
    fn reach(&mut self, count: usize, what: &'static str) -> Read<usize> {
        let start = self.offset - self.window_start;
        if start + count as u64 <= self.window.len() as u64 {
            Ok(start as usize)
        } else {
            self.fetch(count, what)
        }
    }

    #[cold]
    fn fetch(&mut self, count: usize, what: &'static str) -> Read<usize> {
        let has_jumped = self.offset - self.window_start > (self.window.len() + SMALLEST_WINDOW) as u64;
        let usual = if has_jumped { 0 } else { 2 * self.window.len() }.clamp(SMALLEST_WINDOW, LARGEST_WINDOW);
        self.window.resize(self.left().min(usual.max(count) as u64) as usize, 0);
        self.window_start = self.offset;
        let is_whole = count <= self.window.len() && self.source.fill(self.offset, &mut self.window);
        is_whole.then_some(0).ok_or_else(|| self.ended(what))
    }

    /// The next bytes, which stay the next. The caller bounds `count`.
    pub fn peek(&mut self, count: usize, what: &'static str) -> Read<&[u8]> {
        let start = self.reach(count, what)?;
        Ok(&self.window[start..start + count])
    }

    #[inline]
    fn take(&mut self, count: usize, what: &'static str) -> Read<&[u8]> {
        let start = self.reach(count, what)?;
        self.offset += count as u64;
        Ok(&self.window[start..start + count])
    }

    #[inline]
    pub fn skip(&mut self, count: u64, what: &'static str) -> Read<()> {
        if count > self.left() {
            return Err(self.ended(what));
        }
        self.offset += count;
        Ok(())
    }

    #[inline]
    pub fn array<const N: usize>(&mut self, what: &'static str) -> Read<[u8; N]> {
        Ok(self.take(N, what)?.try_into().expect("as many bytes as were asked for"))
    }

    pub fn u8(&mut self, what: &'static str) -> Read<u8> {
        self.array(what).map(u8::from_be_bytes)
    }

    pub fn i32(&mut self, what: &'static str) -> Read<i32> {
        self.array(what).map(i32::from_be_bytes)
    }

    /// An `i32` that cannot be negative.
    pub fn count(&mut self, what: &'static str) -> Read<u64> {
        let count = self.i32(what)?;
        u64::try_from(count).map_err(|_| self.unexpected(4, count, what))
    }

    /// An `i64` that cannot be negative, nor beyond what JavaScript counts exactly.
    pub fn size(&mut self, what: &'static str) -> Read<u64> {
        let size = self.array(what).map(i64::from_be_bytes)?;
        u64::try_from(size).ok().filter(|size| size >> 53 == 0).ok_or_else(|| self.unexpected(8, size, what))
    }

    /// Text, not yet [decoded](decode).
    pub fn utf(&mut self, what: &'static str) -> Read<&[u8]> {
        let length = self.array(what).map(u16::from_be_bytes)?;
        self.take(length.into(), what)
    }

    pub fn text(&mut self, what: &'static str) -> Read<String> {
        self.utf(what).map(decode)
    }

    /// Skips a length and that many bytes, and returns the length.
    pub fn skip_bytes(&mut self, what: &'static str) -> Read<u64> {
        let length = self.count(what)?;
        self.skip(length, what).map(|()| length)
    }

    /// Skips a count, and that many `i64`.
    pub fn skip_offsets(&mut self, what: &'static str) -> Read<()> {
        let count = self.count(what)?;
        self.skip(count * 8, what)
    }
}
