use std::ops::{Index, Range};
use std::sync::Arc;

const CHUNK: usize = 128;

/// A vector whose copies share every chunk that neither has changed.
///
/// It makes undo steps, timeline keyframes and forecasts cheap however large the level is.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedVec<T> {
    chunks: Vec<Arc<[T; CHUNK]>>,
    len: usize,
}

impl<T: Clone + Default> SharedVec<T> {
    pub fn with_len(len: usize) -> Self {
        let mut vec = Self::default();
        vec.grow_to(len);
        vec
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn grow_to(&mut self, len: usize) {
        if len > self.chunks.len() * CHUNK {
            let blank = Arc::new(std::array::from_fn(|_| T::default()));
            self.chunks.resize(len.div_ceil(CHUNK), blank);
        }
        self.len = self.len.max(len);
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self[index])
    }

    /// Grows the vector to reach `index` if need be.
    pub fn edit(&mut self, index: usize) -> &mut T {
        self.grow_to(index + 1);
        &mut Arc::make_mut(&mut self.chunks[index / CHUNK])[index % CHUNK]
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flat_map(|chunk| chunk.iter()).take(self.len)
    }

    /// The stretches that may differ from `other`. Everything else is known to be the same.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Range<usize>> + 'a {
        (0..self.chunks.len().max(other.chunks.len()))
            .filter(|&index| match (self.chunks.get(index), other.chunks.get(index)) {
                (Some(ours), Some(theirs)) => !Arc::ptr_eq(ours, theirs),
                _ => true,
            })
            .map(|index| index * CHUNK..(index + 1) * CHUNK)
    }

    /// The memory that this vector holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        self.chunks.len() * size_of::<usize>()
            + self.unshared(other).count() * size_of::<[T; CHUNK]>()
    }
}

impl<T> Index<usize> for SharedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_copies_one_chunk_and_leaves_the_original_alone() {
        let original = SharedVec::<u8>::with_len(1000);
        let mut copy = original.clone();
        *copy.edit(300) = 7;
        assert_eq!((original[300], copy[300], copy[44]), (0, 7, 0));
        assert_eq!(copy.unshared(&original).map(|range| range.start).collect::<Vec<_>>(), [256]);
    }
}
