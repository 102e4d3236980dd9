use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Contact;

/// What makes a contact, by its place in its list. Balls win ties with shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Actor {
    Ball(usize),
    Shot(usize),
}

impl Actor {
    const SHOT_BIT: u32 = 1 << 31;

    #[inline]
    fn to_bits(self) -> u32 {
        match self {
            Self::Ball(index) => index as u32,
            Self::Shot(index) => index as u32 | Self::SHOT_BIT,
        }
    }

    #[inline]
    fn from_bits(bits: u32) -> Self {
        let index = (bits & !Self::SHOT_BIT) as usize;
        if bits & Self::SHOT_BIT == 0 { Self::Ball(index) } else { Self::Shot(index) }
    }
}

/// Rank, actor and ticket in one number. Ranks are never negative, so their bits sort as they do.
type Entry = u128;

/// A step's contacts in the order of time.
///
/// Most are known when the step begins and are spread evenly over it, so they are sorted by bucket,
/// in linear time. Only those that follow from another contact go through a heap.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    /// Before the queue is opened, in any order. After, the latest first.
    first_contacts: Vec<Entry>,
    later_contacts: BinaryHeap<Reverse<Entry>>,
    /// By ticket.
    contacts: Vec<Contact>,
    is_open: bool,
    unsorted: Vec<Entry>,
    bucket_ends: Vec<u32>,
}

/// The queue is empty between steps.
impl Clone for Queue {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Queue {
    /// Returns the entry's ticket.
    #[inline]
    pub fn push(&mut self, actor: Actor, contact: Contact) -> u32 {
        let (rank, ticket) = (contact.rank, self.contacts.len() as u32);
        self.contacts.push(contact);
        let entry = u128::from((rank + 0.0).to_bits()) << 64
            | u128::from(actor.to_bits()) << 32
            | u128::from(ticket);
        if self.is_open {
            self.later_contacts.push(Reverse(entry))
        } else {
            self.first_contacts.push(entry)
        }
        ticket
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.first_contacts.is_empty()
    }

    /// Sorts what has been pushed for the step from `start` to `end`, ready for `pop`.
    pub fn open(&mut self, start: f64, end: f64) {
        self.is_open = true;
        let Self { first_contacts: sorted, unsorted, bucket_ends, .. } = self;
        if sorted.len() < 8 {
            return sorted.sort_unstable_by(|a, b| b.cmp(a));
        }
        let buckets = 2 * sorted.len();
        let scale = buckets as f64 / (end - start);
        let bucket = |entry: Entry| {
            (((end - f64::from_bits((entry >> 64) as u64)) * scale) as u32 as usize)
                .min(buckets - 1)
        };
        unsorted.clone_from(sorted);
        bucket_ends.clear();
        bucket_ends.resize(buckets, 0);
        unsorted.iter().for_each(|&entry| bucket_ends[bucket(entry)] += 1);
        let (mut total, mut fullest) = (0, 0);
        for count in bucket_ends.iter_mut() {
            (total, fullest) = (total + *count, fullest.max(*count));
            *count = total;
        }
        if fullest > 16 {
            return sorted.sort_unstable_by(|a, b| b.cmp(a));
        }
        for &entry in unsorted.iter() {
            let end = &mut bucket_ends[bucket(entry)];
            *end -= 1;
            sorted[*end as usize] = entry;
        }
        // Only neighbours in one bucket are still out of order.
        for mut index in 1..sorted.len() {
            while index > 0 && sorted[index - 1] < sorted[index] {
                sorted.swap(index - 1, index);
                index -= 1;
            }
        }
    }

    /// The next actor, its ticket and its contact. Running out closes the queue.
    #[inline]
    pub fn pop(&mut self) -> Option<(Actor, u32, Contact)> {
        let entry = match (self.first_contacts.last(), self.later_contacts.peek()) {
            (first, Some(Reverse(later))) if first.is_none_or(|first| later < first) => {
                self.later_contacts.pop().map(|Reverse(entry)| entry)
            }
            _ => self.first_contacts.pop(),
        };
        if entry.is_none() {
            self.is_open = false;
            self.contacts.clear();
        }
        entry.map(|entry| {
            (
                Actor::from_bits((entry >> 32) as u32),
                entry as u32,
                self.contacts[entry as u32 as usize],
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::common::random::Random;

    #[test]
    fn entries_come_out_by_rank_and_then_by_actor() {
        let (mut queue, mut random) = (Queue::default(), Random(5));
        for (count, distinct_ranks) in [(3, 9.0), (500, 300.0), (500, 4.0)] {
            let mut expected: Vec<(f64, Actor)> = (0..count)
                .map(|actor| {
                    (
                        2.0 + random.between(-0.01, distinct_ranks).floor() / distinct_ranks,
                        Actor::Ball(actor),
                    )
                })
                .collect();
            let (first, later) = expected.split_at(expected.len() * 2 / 3);
            first.iter().for_each(|&(rank, actor)| {
                _ = queue.push(actor, Contact { rank, ..Contact::NEVER })
            });
            queue.open(2.0, 3.0);
            later.iter().for_each(|&(rank, actor)| {
                _ = queue.push(actor, Contact { rank, ..Contact::NEVER })
            });
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
            assert!(
                std::iter::from_fn(|| queue.pop())
                    .map(|(actor, _, contact)| (contact.rank, actor))
                    .eq(expected)
            );
        }
    }
}
