//! Detects the columns that hold step numbers.

use itertools::Itertools;

use super::{LineContext, ParsedOutput, ParsedValue, Role};

/// In a column of this many rows, numbers next to a word for a step are step numbers in any order.
const MIN_NAMED_STEP_ROWS: usize = 5;

/// Gives [`Role::StepIndex`] to the values that count up, and removes step numbers from the columns.
pub fn mark_step_columns(mut output: ParsedOutput) -> ParsedOutput {
    let mut columns = std::mem::take(&mut output.columns);
    for column in columns.iter_mut().filter(|column| !column.is_empty()) {
        let step_rows = find_step_rows(column.len(), |row| &output.values[column[row] as usize]);
        let is_majority = 2 * step_rows.iter().filter(|&&is_step| is_step).count() > column.len();
        // A line has one step number. A total that rises evenly beside it is still a total.
        if is_majority && output.find_step_on_line(column[0]).is_none() {
            for (&index, _) in column.iter().zip(step_rows).filter(|&(_, is_step)| is_step) {
                output.values[index as usize].role = Role::StepIndex;
            }
        }
        column.retain(|&index| !output.values[index as usize].role.is_step());
    }
    ParsedOutput { columns, ..output }
}

/// Returns for each row whether it is in an arithmetic progression such as 1, 2, 3 or 10, 20, 30.
fn find_step_rows<'a>(row_count: usize, get_value: impl Fn(usize) -> &'a ParsedValue) -> Vec<bool> {
    let get_number = |row| get_value(row).number().filter(|_| get_value(row).role != Role::Answer);
    let is_named = |row| row_count >= MIN_NAMED_STEP_ROWS && get_value(row).role == Role::NamedStep;
    let mut is_step = (0..row_count).map(is_named).collect_vec();
    for row in 1..row_count {
        let [Some(first), Some(previous), Some(current)] = [0, row - 1, row].map(get_number) else {
            continue;
        };
        let stride = current.saturating_sub(previous);
        let continues = row + 1 < row_count && get_number(row + 1) == current.checked_add(stride);
        let starts_near_zero = first <= 1 || first.abs_diff(stride) <= 1;
        if continues && (stride == 1 || stride > 1 && starts_near_zero) {
            is_step[row - 1..=row + 1].fill(true);
        } else if row_count == 2 && previous <= 1 && stride == 1 {
            // Two bare numbers are more likely answers.
            is_step.fill(get_value(0).context != LineContext::Alone);
        }
        let is_repeat = current == previous && get_value(row).context == LineContext::WithNumbers;
        is_step[row] |= is_step[row - 1] && is_repeat;
    }
    is_step
}
