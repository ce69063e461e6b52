//! The contents of a buffer. They are copy-on-write, because cases are cloned often and can be large.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

/// Contents are sent in pieces of this size, so that neither side needs a second copy of the whole.
const PIECE_BYTES: usize = 1 << 20;
static ZEROS: [u8; PIECE_BYTES] = [0; PIECE_BYTES];

/// The contents of several pieces that this process has sent or received. Most outputs are equal to an input or to another
/// device's output, and then share its memory.
static LARGE: Mutex<Vec<Weak<Vec<u8>>>> = Mutex::new(Vec::new());

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Contents<T = u8>(Arc<Vec<T>>);

impl<T> Deref for Contents<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T: Clone> DerefMut for Contents<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        Arc::make_mut(&mut self.0)
    }
}

impl<T> From<Vec<T>> for Contents<T> {
    fn from(items: Vec<T>) -> Self {
        Contents(Arc::new(items))
    }
}

impl<T> FromIterator<T> for Contents<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

#[cfg(test)]
impl<T: PartialEq, const N: usize> PartialEq<[T; N]> for Contents<T> {
    fn eq(&self, other: &[T; N]) -> bool {
        **self == *other
    }
}

impl Contents {
    fn offer_for_sharing(&self) {
        if self.len() > PIECE_BYTES {
            let mut large = LARGE.lock();
            large.retain(|other| other.strong_count() > 0 && other.as_ptr() != Arc::as_ptr(&self.0));
            large.push(Arc::downgrade(&self.0));
        }
    }
}

/// The encoding is the length, followed by the pieces. A piece of zeros is empty.
impl Serialize for Contents {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.offer_for_sharing();
        let mut sequence = serializer.serialize_seq(Some(1 + self.len().div_ceil(PIECE_BYTES)))?;
        sequence.serialize_element(&self.len())?;
        for piece in self.chunks(PIECE_BYTES) {
            sequence.serialize_element(Bytes::new(if ZEROS.starts_with(piece) { &[] } else { piece }))?;
        }
        sequence.end()
    }
}

struct Pieces;

impl<'de> Visitor<'de> for Pieces {
    type Value = Contents;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a length and the pieces of that many bytes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Contents, A::Error> {
        let malformed = || A::Error::invalid_length(0, &self);
        let length = sequence.next_element::<u32>()?.ok_or_else(malformed)? as usize;
        let mut equal: Vec<_> = LARGE.lock().iter().filter_map(Weak::upgrade).filter(|it| it.len() == length).collect();
        // The system gives memory only to the pages that are written.
        let mut bytes = vec![0; length];
        for start in (0..length).step_by(PIECE_BYTES) {
            let (piece, end) =
                (sequence.next_element::<ByteBuf>()?.ok_or_else(malformed)?, length.min(start + PIECE_BYTES));
            let whole = if piece.is_empty() { &ZEROS[..end - start] } else { &piece[..] };
            let equal_so_far = equal.first().cloned();
            equal.retain(|other| other[start..end] == *whole);
            if whole.len() != end - start {
                return Err(malformed());
            } else if equal.is_empty() {
                equal_so_far.iter().for_each(|other| bytes[..start].copy_from_slice(&other[..start]));
                bytes[start..][..piece.len()].copy_from_slice(&piece);
            }
        }
        let contents = Contents(equal.pop().unwrap_or_else(|| bytes.into()));
        contents.offer_for_sharing();
        Ok(contents)
    }
}

impl<'de> Deserialize<'de> for Contents {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Pieces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_contents_arrive_whole_and_share_memory_only_with_equal_contents() {
        let (mut bytes, last) = (vec![0; 3 * PIECE_BYTES + 5], 3 * PIECE_BYTES + 4);
        (bytes[7], bytes[last]) = (1, 2);
        let original = Contents::from(bytes.clone());
        let receive = |message: Vec<u8>| rmp_serde::from_slice::<Contents>(&message).unwrap();
        assert!(Arc::ptr_eq(&receive(rmp_serde::to_vec(&original).unwrap()).0, &original.0));
        for (at, value) in [(7, 0), (PIECE_BYTES, 3), (last, 0)] {
            let mut changed = bytes.clone();
            changed[at] = value;
            let message = rmp_serde::to_vec(&Contents::from(changed.clone())).unwrap();
            assert!(*receive(message) == changed);
        }
    }
}
