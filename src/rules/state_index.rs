//! Finds a state's number from its hash. It isn't generic, so a notebook doesn't compile it again for each game.

const MOST_RECENT: usize = 1 << 16;

#[derive(Clone)]
pub(super) struct StateIndex {
    /// A hash in the top half and a node in the bottom, or 0. Each is at or after the place that its top bits name.
    slots: Vec<u64>,
    shift: u32,
    /// The last slot found for each of a few hashes. Neighbouring states share most of their moves, and this stays in
    /// the processor's cache.
    recent: Vec<u64>,
    recent_shift: u32,
    nodes: u32,
}

impl StateIndex {
    pub fn new() -> StateIndex {
        StateIndex { slots: vec![0; 64], shift: 58, recent: vec![0; 64], recent_shift: 58, nodes: 0 }
    }

    /// The top half of a hash, stirred, since FxHash leaves patterns in it.
    #[inline(always)]
    pub fn tag(hash: u64) -> u64 {
        (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) & !0xffff_ffff
    }

    #[inline(always)]
    pub fn find(&mut self, tag: u64, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let recent = &mut self.recent[(tag >> self.recent_shift) as usize];
        if (*recent ^ tag) >> 32 == 0 && *recent != 0 && is_wanted(*recent as u32) {
            return Some(*recent as u32);
        }
        let slot = self.slot(tag, is_wanted)?;
        self.recent[(tag >> self.recent_shift) as usize] = slot;
        Some(slot as u32)
    }

    #[inline(always)]
    pub fn slot(&self, tag: u64, is_wanted: impl Fn(u32) -> bool) -> Option<u64> {
        let mut place = (tag >> self.shift) as usize;
        loop {
            match self.slots[place] {
                0 => return None,
                slot if (slot ^ tag) >> 32 == 0 && is_wanted(slot as u32) => return Some(slot),
                _ => place = place.wrapping_add(1) & self.slots.len().wrapping_sub(1),
            }
        }
    }

    /// Gives the next node, from 1.
    pub fn add(&mut self, tag: u64) -> u32 {
        self.nodes += 1;
        if self.nodes as usize > self.slots.len() / 2 {
            let larger = vec![0; 2 * self.slots.len()];
            self.shift -= 1;
            if self.recent.len() < MOST_RECENT {
                self.recent = self.recent.iter().flat_map(|&slot| [slot; 2]).collect();
                self.recent_shift -= 1;
            }
            for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != 0) {
                self.put(slot, slot & !0xffff_ffff);
            }
        }
        self.put(tag | u64::from(self.nodes), tag);
        self.recent[(tag >> self.recent_shift) as usize] = tag | u64::from(self.nodes);
        self.nodes
    }

    fn put(&mut self, slot: u64, tag: u64) {
        let mut place = (tag >> self.shift) as usize;
        while self.slots[place] != 0 {
            place = (place + 1) & (self.slots.len() - 1);
        }
        self.slots[place] = slot;
    }

    /// While it grows, it holds its old slots too.
    pub fn bytes(&self) -> usize {
        self.slots.len() * 12
    }
}
