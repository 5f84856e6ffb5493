//! Collections that every part uses, and estimates of the memory that they take.
//!
//! Hash tables have a fixed seed, since the library reads no system randomness. No result may
//! depend on the order of a table.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut, Range};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, FixedState>;
pub(crate) type Set<K> = hashbrown::HashSet<K, FixedState>;

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// An index of one kind of thing, which the compiler will not take for another's. [`id_type`]
/// declares one.
pub(crate) trait Id: Copy {
    /// The caller keeps the index within 32 bits.
    fn new(index: usize) -> Self;

    fn index(self) -> usize;

    #[inline(always)]
    fn range(indices: Range<usize>) -> impl DoubleEndedIterator<Item = Self> + Clone {
        indices.map(Self::new)
    }
}

impl Id for u32 {
    #[inline(always)]
    fn new(index: usize) -> Self {
        index as u32
    }

    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }
}

/// Declares an [`Id`] that is a `u32` to the processor.
macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
        pub(crate) struct $name(u32);

        impl $crate::collections::Id for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id_type;

/// A vector that only an `I` can index.
#[derive(Clone, Debug)]
pub(crate) struct IdVec<I, T>(Vec<T>, PhantomData<fn(I)>);

impl<I: Id, T> IdVec<I, T> {
    pub(crate) fn filled(value: T, len: usize) -> Self
    where
        T: Clone,
    {
        Self(vec![value; len], PhantomData)
    }

    #[inline]
    pub(crate) fn push(&mut self, value: T) -> I {
        self.0.push(value);
        I::new(self.0.len() - 1)
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }
}

impl<I, T> Default for IdVec<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<V: IntoIterator<Item = T>>(values: V) -> Self {
        Self(Vec::from_iter(values), PhantomData)
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// The bytes that an allocator hands out for a slice, its own bookkeeping included.
pub(crate) fn heap_bytes<T>(slice: &[T]) -> usize {
    if slice.is_empty() { 0 } else { size_of_val(slice) + 16 }
}

/// The same for a list with room to spare.
pub(crate) fn list_bytes<T>(list: &Vec<T>) -> usize {
    size_of_val(&list[..]) + spare_bytes(list)
}

/// What a list takes besides its items. A long list's spare pages are never touched.
pub(crate) fn spare_bytes<T>(list: &Vec<T>) -> usize {
    const PAGE: usize = 4096;
    let spare = (list.capacity() - list.len()) * size_of::<T>();
    heap_bytes(list) - size_of_val(&list[..]) + spare.min(PAGE)
}

/// The bytes that a `Box<T>` takes on the heap.
pub(crate) const fn box_bytes<T>() -> usize {
    (size_of::<T>() + size_of::<usize>()).next_multiple_of(16)
}

/// The bytes that a `String` of this text takes, on the heap and off it.
pub(crate) fn string_bytes(text: &str) -> usize {
    size_of::<String>() + heap_bytes(text.as_bytes()).next_multiple_of(16)
}

/// Numbers distinct slices in order of arrival, and stores them end to end.
#[derive(Clone, Debug)]
pub(crate) struct Interner<T> {
    values: Vec<T>,
    ends: Vec<usize>,
    numbers: HashTable<u32>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::new(), ends: Vec::new(), numbers: HashTable::new() }
    }
}

/// Where a slice lies in an [`Interner`], which is quicker to follow than its number.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Extent {
    start: u32,
    end: u32,
}

impl<T> Index<Extent> for Interner<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, Extent { start, end }: Extent) -> &[T] {
        &self.values[start as usize..end as usize]
    }
}

impl<T: Copy + Eq + Hash> Interner<T> {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, number: u32) -> &[T] {
        stored(&self.values, &self.ends, number)
    }

    /// All the slices, end to end.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn find(&self, slice: &[T]) -> Option<u32> {
        self.numbers.find(hash_of(slice), |&number| self.get(number) == slice).copied()
    }

    /// The slice's number, and whether it is new. The caller keeps the count within 32 bits.
    #[inline]
    pub(crate) fn intern(&mut self, slice: &[T]) -> (u32, bool) {
        let Self { values, ends, numbers } = self;
        let entry = numbers.entry(
            hash_of(slice),
            |&number| stored(values, ends, number) == slice,
            |&number| hash_of(stored(values, ends, number)),
        );
        match entry {
            Entry::Occupied(entry) => (*entry.get(), false),
            Entry::Vacant(entry) => {
                let number = ends.len() as u32;
                entry.insert(number);
                values.extend_from_slice(slice);
                ends.push(values.len());
                (number, true)
            }
        }
    }

    /// `None` once there are more values than 32 bits can count.
    pub(crate) fn share(&mut self, slice: &[T]) -> Option<Extent> {
        let (number, _) = self.intern(slice);
        let end = u32::try_from(self.ends[number as usize]).ok()?;
        Some(Extent { start: end - slice.len() as u32, end })
    }

    pub(crate) fn clear(&mut self) {
        // Clearing costs the table's capacity, so one large use must not tax every later one.
        if self.numbers.capacity() > 64 * self.len().max(64) {
            *self = Self::default();
        }
        self.values.clear();
        self.ends.clear();
        self.numbers.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.values) + heap_bytes(&self.ends) + table_bytes(&self.numbers)
    }

    /// What it would take had it never held more than now, for a size that must not depend on what
    /// a thread did before.
    pub(crate) fn bytes_needed(&self) -> usize {
        // A table has a power of two of buckets, fills seven eighths, and has a byte for each.
        let buckets = (self.len() * 8).div_ceil(7).next_power_of_two();
        let table = buckets * (size_of::<u32>() + 1) * growth(self.len(), buckets * 7 / 8);
        heap_bytes(&self.values) + heap_bytes(&self.ends) + table
    }
}

/// The memory of a table, with what it will take to grow if it is nearly full.
pub(crate) fn table_bytes<T>(table: &HashTable<T>) -> usize {
    table.allocation_size() * growth(table.len(), table.capacity())
}

/// As a table doubles, it holds both sizes at once.
fn growth(len: usize, capacity: usize) -> usize {
    if capacity.saturating_sub(len) <= len / 8 { 3 } else { 1 }
}

fn stored<'a, T>(values: &'a [T], ends: &[usize], number: u32) -> &'a [T] {
    let number = number as usize;
    let start = number.checked_sub(1).map_or(0, |before| ends[before]);
    &values[start..ends[number]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_keep_their_numbers_as_the_table_grows() {
        let slices: Vec<Vec<u32>> = (0..500).map(|n| (0..n % 7).chain([n]).collect()).collect();
        let mut interner = Interner::default();
        assert_eq!(interner.intern(&[]), (0, true));
        for (number, slice) in (1..).zip(&slices) {
            assert_eq!(interner.intern(slice), (number, true));
        }
        for (number, slice) in (1..).zip(&slices) {
            assert_eq!(interner.intern(slice), (number, false));
            assert_eq!(interner.get(number), slice);
        }
        assert_eq!(interner.find(&[9, 9]), None);
    }
}
