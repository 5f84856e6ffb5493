//! The set of positions that have been found, in shards that threads can add to side by side.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::encoding::Key;
use crate::collections::hash_of;
use crate::error::Result;
use crate::work::Control;

const SHARDS: usize = 64;
const RECENT: usize = 1 << 13;
/// With fewer keys than this, waking a thread to add some costs more than it saves.
const FEWEST_TO_SHARE: usize = 1 << 12;

/// The table finds a key by the hash's lowest and highest bits, so these are from its middle.
#[inline(always)]
fn shard_of(key: impl Key) -> usize {
    (hash_of(key) >> 40) as usize % SHARDS
}

/// One thread's keys that are still to be added.
pub(super) struct Outbox<K> {
    by_shard: Vec<Vec<K>>,
    /// Some keys that have been sent before, by their hash. Neighbours have many targets in common.
    recent: Vec<K>,
}

impl<K: Key> Outbox<K> {
    pub(super) fn new() -> Self {
        Self { by_shard: vec![Vec::new(); SHARDS], recent: vec![K::UNUSED; RECENT] }
    }

    /// It leaves the keys in no order.
    #[inline(always)]
    pub(super) fn send(&mut self, keys: &mut [K]) {
        let (recent, mut kept) = (&mut self.recent[..RECENT], 0);
        for at in 0..keys.len() {
            let key = keys[at];
            keys[kept] = key;
            kept += usize::from(
                std::mem::replace(&mut recent[hash_of(key) as usize % RECENT], key) != key,
            );
        }
        for &key in &keys[..kept] {
            self.by_shard[shard_of(key)].push(key);
        }
    }
}

#[derive(Default)]
struct Shard<K> {
    keys: HashTable<K>,
    new: Vec<K>,
}

impl<K: Key> Shard<K> {
    /// Gives whether the key is new.
    #[inline(always)]
    fn insert(&mut self, key: K) -> bool {
        match self.keys.entry(hash_of(key), |&other| other == key, |&other| hash_of(other)) {
            Entry::Occupied(_) => false,
            Entry::Vacant(entry) => {
                entry.insert(key);
                true
            }
        }
    }
}

pub(super) struct Seen<K>(Vec<Shard<K>>);

impl<K: Key> Seen<K> {
    pub(super) fn new() -> Self {
        Self(std::iter::repeat_with(Shard::default).take(SHARDS).collect())
    }

    pub(super) fn len(&self) -> u64 {
        self.0.iter().map(|shard| shard.keys.len() as u64).sum()
    }

    /// The memory of the tables, from their lengths alone. They all double at about the same time,
    /// which is counted a little before the first does.
    pub(super) fn bytes(&self) -> usize {
        let longest = self.0.iter().map(|shard| shard.keys.len()).max().unwrap_or(0);
        // A table has a power of two of buckets, fills seven eighths, and has a byte for each.
        (SHARDS + 1) * (longest * 5 / 4).next_power_of_two() * (size_of::<K>() + 1)
    }

    /// Empties the outboxes into the set.
    pub(super) fn receive(&mut self, outboxes: &mut [&mut Outbox<K>], control: &Control) {
        let count: usize = outboxes.iter().flat_map(|outbox| &outbox.by_shard).map(Vec::len).sum();
        let threads = if count < FEWEST_TO_SHARE { 1 } else { control.pool().size() };
        let (jobs, sent) = (self.0.iter_mut().enumerate(), &*outboxes);
        control.pool().distribute(&mut vec![(); threads], jobs, |(), (number, shard)| {
            for &key in sent.iter().flat_map(|outbox| &outbox.by_shard[number]) {
                if shard.insert(key) {
                    shard.new.push(key);
                }
            }
        });
        outboxes.iter_mut().flat_map(|outbox| &mut outbox.by_shard).for_each(Vec::clear);
    }

    /// Those that have come since this was last asked, in no order.
    pub(super) fn take_new(&mut self) -> Vec<K> {
        self.0.iter_mut().flat_map(|shard| std::mem::take(&mut shard.new)).collect()
    }

    /// Replaces each key.
    pub(super) fn recode(
        &mut self,
        mut recode: impl FnMut(K) -> K,
        control: &Control,
    ) -> Result<()> {
        for Shard { keys, new } in std::mem::replace(self, Self::new()).0 {
            for key in keys.into_iter().map(&mut recode) {
                self.0[shard_of(key)].insert(key);
            }
            self.0[0].new.extend(new.into_iter().map(&mut recode));
            control.check_cancelled()?;
        }
        Ok(())
    }

    /// The shards are freed one by one.
    pub(super) fn into_keys(self) -> impl Iterator<Item = K> {
        self.0.into_iter().flat_map(|shard| shard.keys)
    }
}
