//! The usual fast solution of dumbo, for any size: a flood fill with a stack, on a padded array.

/// Returns the number of flashes in the first `steps` steps of `text`, which must be canonical.
pub fn count_flashes(text: &str, steps: u64) -> u128 {
    let (width, height) = (text.find('\n').unwrap_or(text.len()), text.lines().count());
    // One column of padding serves both sides. It is set to 0 in each step, and so never flashes.
    let stride = width + 1;
    let row_range = |y: usize| (y + 1) * stride + 1..(y + 2) * stride;
    let mut levels = vec![0; (height + 2) * stride + 1];
    for (y, line) in text.lines().enumerate() {
        levels[row_range(y)]
            .iter_mut()
            .zip(line.bytes())
            .for_each(|(level, digit)| *level = digit - b'0');
    }

    let (mut flash_count, mut stack) = (0, Vec::new());
    for _ in 0..steps {
        for y in 0..height {
            for index in row_range(y) {
                levels[index] += 1;
                if levels[index] == 10 {
                    stack.push(index);
                }
            }
        }
        while let Some(index) = stack.pop() {
            flash_count += 1;
            let (above, below) = (index - stride, index + stride);
            let (left, right) = (index - 1, index + 1);
            for adjacent in [above - 1, above, above + 1, left, right, below - 1, below, below + 1]
            {
                levels[adjacent] += 1;
                if levels[adjacent] == 10 {
                    stack.push(adjacent);
                }
            }
        }
        levels.iter_mut().for_each(|level| *level = if *level > 9 { 0 } else { *level });
        levels.iter_mut().step_by(stride).for_each(|padding| *padding = 0);
        levels[..stride].fill(0);
        levels[(height + 1) * stride..].fill(0);
    }
    flash_count
}
