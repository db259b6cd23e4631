//! The queue of dirty blocks.

use std::mem::take;

use super::{BlockId, Tiling};

/// A FIFO queue that contains each block at most once, as a linked list in an array.
#[derive(Clone, Debug)]
pub struct Worklist {
    /// The successor of each queued block. The sentinel precedes the first and follows the last.
    next: Box<[BlockId]>,
    last: BlockId,
}

impl Worklist {
    /// Creates an empty queue for the blocks of `tiling`.
    pub fn new(tiling: &Tiling) -> Self {
        Self { next: tiling.new_table().into(), last: BlockId::SENTINEL }
    }

    /// Enqueues `block`, unless it is already queued.
    #[cfg_attr(optimised, inline(always))]
    pub fn push(&mut self, block: BlockId) {
        if self.next[block.index()] == BlockId::SENTINEL && self.last != block {
            self.next[self.last.index()] = block;
            self.last = block;
        }
    }

    /// Enqueues each of `blocks` that is not already queued.
    #[cfg_attr(optimised, inline(always))]
    pub fn extend(&mut self, blocks: impl Iterator<Item = BlockId>) {
        blocks.for_each(|block| self.push(block));
    }

    /// Dequeues the oldest block.
    #[cfg_attr(optimised, inline(always))]
    pub fn pop(&mut self) -> Option<BlockId> {
        let block = self.next[BlockId::SENTINEL.index()];
        self.next[BlockId::SENTINEL.index()] = take(&mut self.next[block.index()]);
        if self.last == block {
            self.last = BlockId::SENTINEL;
        }
        (block != BlockId::SENTINEL).then_some(block)
    }
}
