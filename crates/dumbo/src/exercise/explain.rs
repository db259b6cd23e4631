//! Explains the rule on one octopus.

use std::collections::HashMap;

use grid_check::Explanation;
use itertools::Itertools;

use crate::reference::{RULES, raise_all};
use crate::{Grid, Point};

const WAVE_LEGEND: &str =
    "*N marks a flash in wave N. The 9s are wave 1, and each wave sets off the next.";

pub fn explain_octopus(before: &Grid, octopus: Point) -> Explanation {
    let waves = find_waves(before);
    let annotate = |cell| (cell, waves.get(&cell).map_or_default(|wave| format!("*{wave}")));
    let cells = RULES.neighbours(before, octopus).map(annotate).collect_vec();

    let flash_count = cells.iter().filter(|(cell, _)| waves.contains_key(cell)).count();
    let level = usize::from(before[octopus] - b'0');
    let total = level + 1 + flash_count;
    let rise = match flash_count {
        0 => format!("No neighbour flashes, so its level of {level} rises by 1, to {total}."),
        _ => format!(
            "{WAVE_LEGEND}\nIts level of {level} rises by 1, and by 1 for each marked neighbour, to {total}."
        ),
    };
    let result = match waves.get(&octopus) {
        Some(wave) => format!("So it flashes in wave {wave}, once only, and ends the step at 0."),
        None => "That is not above 9, so it does not flash.".into(),
    };
    Explanation { cells, text: format!("{rise}\n{result}") }
}

/// Returns the octopuses that flash in the step after `before`, each with its wave number, from 1.
pub fn find_waves(before: &Grid) -> HashMap<Point, usize> {
    let (mut levels, mut waves) = (before.clone(), HashMap::new());
    raise_all(&mut levels);
    let (mut wave, mut wave_number) = (RULES.overfull(&levels), 1);
    while !wave.is_empty() {
        waves.extend(wave.iter().map(|&octopus| (octopus, wave_number)));
        (wave, wave_number) = (RULES.flash(&mut levels, &wave), wave_number + 1);
    }
    waves
}
