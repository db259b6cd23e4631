//! Bit-sliced rounds, with double buffering and dirty-block tracking.
//!
//! Most of a crowded layout oscillates with period 2, and only a thin front that moves inwards
//! differs from two rounds earlier. So each round overwrites the state from two rounds earlier, and
//! skips a block if none of its inputs has changed since then.

mod sight;
mod state;

use std::mem::replace;

use fearless_simd::prelude::*;
use grid_core::bits::{
    Bits, BlockId, DirectionSet, Lanes, Layers, Neighbourhood, Plane, RowGroup, SimdLevel, Stencil,
    Tiling, Worklist, is_nonzero, match_symbol, to_symbols,
};

use self::sight::Sight;
use self::state::State;
use crate::{EMPTY, FLOOR, Grid, Limit, OCCUPIED, Rule, Window};

/// The transitions that can occur in a round.
///
/// If all seats start empty, people only sit down in odd rounds, and only leave in even ones. After
/// an odd round, every empty seat has an occupied neighbour. After an even one, each occupied seat
/// is below the threshold, and none of its neighbours can become occupied.
#[derive(Clone, Copy, Debug)]
enum Phase {
    Both,
    SitDown,
    Leave,
}

/// Returns the seats that are occupied after a round, given those occupied `before`. Under the
/// adjacent rule only, `seen` includes the seat itself, so both rules' thresholds are five.
#[cfg_attr(optimised, inline(always))]
fn apply_rule<S: Simd>(phase: Phase, seats: Bits<S>, before: Bits<S>, seen: Stencil<S>) -> Bits<S> {
    let (sitting_down, staying) = (seats & !seen.any(), before & !seen.at_least_five());
    match phase {
        Phase::Both => sitting_down | staying,
        Phase::SitDown => sitting_down | before,
        Phase::Leave => staying,
    }
}

#[derive(Clone, Debug)]
pub struct Kernel {
    mask: SeatMask,
    /// The last two states. A round overwrites the older one.
    states: [State; 2],
    /// The lines of sight of each state, under the sight rule.
    sights: Option<[Sight; 2]>,
    /// The index of the current state.
    current: usize,
    starts_empty: bool,
    tracker: ChangeTracker,
}

/// The cells that are seats, which no round changes.
#[derive(Clone, Debug)]
struct SeatMask {
    tiling: Tiling,
    seats: Plane,
}

#[derive(Clone, Debug)]
struct ChangeTracker {
    /// The blocks that differ from two rounds earlier, and the neighbours that this affects.
    changed: Vec<(BlockId, DirectionSet)>,
    /// The blocks to recompute, because they depend on a block in `changed`.
    dirty: Worklist,
    /// Whether each block differs from the previous round, and the number of blocks that do.
    is_active: Vec<bool>,
    active_count: usize,
}

impl Kernel {
    #[cfg_attr(optimised, inline(always))]
    pub fn new<S: Simd>(simd: S, grid: &Grid, rule: Rule) -> Self {
        let tiling = Tiling::new(grid);
        let (mut seats, mut occupied): (Plane, Plane) = (tiling.new_plane(), tiling.new_plane());
        tiling.pack(
            simd,
            grid,
            FLOOR,
            #[cfg_attr(optimised, inline(always))]
            |row, cells| {
                seats[row] = !match_symbol(cells, FLOOR);
                occupied[row] = match_symbol(cells, OCCUPIED);
            },
        );
        let initial = State::new(simd, &tiling, occupied);
        Self {
            starts_empty: initial.total == 0,
            states: [initial, State::new(simd, &tiling, tiling.new_plane())],
            current: 0,
            sights: (rule == Rule::LineOfSight).then(|| [(); 2].map(|()| Sight::new(&tiling))),
            tracker: ChangeTracker {
                changed: Vec::new(),
                dirty: Worklist::new(&tiling),
                is_active: tiling.new_table(),
                active_count: 0,
            },
            mask: SeatMask { tiling, seats },
        }
    }

    /// Forces the next round to recompute every block, for lack of a state two rounds earlier.
    pub fn invalidate_blocks(&mut self) {
        self.tracker.changed.clear();
        let blocks = self.mask.tiling.blocks();
        self.tracker.changed.extend(blocks.map(|block| (block, DirectionSet::ALL)));
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn advance_round<S: Simd>(&mut self, simd: S) {
        // Each arm passes a constant phase, so that the unused transition is compiled out.
        match (self.starts_empty, self.current) {
            (false, _) => self.advance_phase(simd, Phase::Both),
            (true, 0) => self.advance_phase(simd, Phase::SitDown),
            (true, _) => self.advance_phase(simd, Phase::Leave),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn advance_phase<S: Simd>(&mut self, simd: S, phase: Phase) {
        let Self { mask, states: [first, second], sights, tracker, .. } = self;
        let (current, next) = if self.current == 0 { (first, second) } else { (second, first) };
        match sights {
            Some(sights) => {
                let visible = sights[self.current].update(simd, mask, &current.occupied, tracker);
                tracker.update_dirty_blocks(simd, phase, mask, visible, current, next);
            }
            None => {
                for &(block, directions) in &tracker.changed {
                    tracker.dirty.extend(mask.tiling.links(block).iter_blocks(directions));
                }
                tracker.update_dirty_blocks(simd, phase, mask, &current.occupied, current, next);
            }
        }
        self.swap_states();
    }

    /// Makes the other of the last two states current.
    #[cfg_attr(optimised, inline(always))]
    pub fn swap_states(&mut self) {
        self.current = 1 - self.current;
    }

    /// Returns the period if the current state equals the one from one or two rounds earlier.
    #[cfg_attr(optimised, inline(always))]
    pub fn period(&self) -> Option<u64> {
        match self.tracker.active_count {
            0 => Some(1),
            _ => self.tracker.changed.is_empty().then_some(2),
        }
    }

    /// Updates [`occupied_count`](Self::occupied_count), which rounds leave stale to save time.
    #[cfg_attr(optimised, inline(always))]
    pub fn update_count<S: Simd>(&mut self, simd: S) {
        for state in &mut self.states {
            state.update_count(simd);
        }
    }

    pub fn occupied_count(&self) -> u64 {
        self.states[self.current].total
    }

    pub fn bounds(&self) -> Window {
        self.mask.tiling.bounds()
    }

    pub fn draw(&self, simd_level: SimdLevel, window: Window) -> Result<Grid, Limit> {
        self.mask.tiling.draw(window, |row| {
            let seats = (self.mask.seats[row], EMPTY - FLOOR);
            let occupied = (self.states[self.current].occupied[row], OCCUPIED.wrapping_sub(EMPTY));
            to_symbols(simd_level, FLOOR, [seats, occupied])
        })
    }
}

impl ChangeTracker {
    /// Computes the dirty blocks of `next` from `current`, and reads the neighbours from `visible`.
    #[cfg_attr(optimised, inline(always))]
    fn update_dirty_blocks<S: Simd>(
        &mut self,
        simd: S,
        phase: Phase,
        mask: &SeatMask,
        visible: &Plane<impl Layers>,
        current: &State,
        next: &mut State,
    ) {
        self.changed.clear();
        while let Some(block) = self.dirty.pop() {
            // Slicing to a common length eliminates the bounds checks.
            let depth = visible.depth();
            let seats = &mask.seats[block][..depth];
            let occupied = &current.occupied[block][..depth];
            let output = &mut next.occupied[block][..depth];
            let (mut changed, mut toggled) = (RowGroup::ZERO, Bits::<S>::splat(simd, 0));
            let neighbourhood = Neighbourhood::new(visible, mask.tiling.links(block));
            for lanes in Lanes::all(simd) {
                let mut lane_changes = Bits::<S>::splat(simd, 0);
                neighbourhood.sweep(
                    lanes,
                    #[cfg_attr(optimised, inline(always))]
                    |index, seen| {
                        let before = lanes.load(&occupied[index]);
                        let after = apply_rule(phase, lanes.load(&seats[index]), before, seen);
                        lane_changes |= lanes.update(&mut output[index], after);
                        toggled |= before ^ after;
                    },
                );
                lanes.update(&mut changed, lane_changes);
            }
            let changed = changed.load(simd);
            if is_nonzero(changed) {
                self.changed.push((block, DirectionSet::affected_by(changed, 1)));
                next.stale.push(block);
            }
            let was_active = replace(&mut self.is_active[block.index()], is_nonzero(toggled));
            self.active_count += usize::from(is_nonzero(toggled));
            self.active_count -= usize::from(was_active);
        }
    }
}
