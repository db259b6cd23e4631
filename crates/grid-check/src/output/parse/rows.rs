//! Parses rows of cells with any separators, quotes, row labels or border.

use grid_core::Grid;
use itertools::Itertools;
use nom::Offset;

use crate::expected::{Alphabet, AnswerKey};

/// Replaces any symbol that is not in the alphabet.
const UNKNOWN_SYMBOL: u8 = b'*';

/// Larger numbers do not fit in a cell, and are more likely sentinels than values.
const MAX_CELL_VALUE: u8 = 200;

/// A narrower row of digits looks like a count, and is parsed as a row only after a step number.
const MIN_DIGIT_ROW_WIDTH: usize = 5;

/// The symbols and the size of the grids to parse.
#[derive(Clone, Copy)]
pub struct GridFormat {
    pub alphabet: Alphabet,
    pub width: usize,
    pub height: usize,
}

/// Consecutive rows. With a border, `width` exceeds that of the [`GridFormat`] by 2.
pub struct Rows {
    pub width: usize,
    pub cells: Vec<u8>,
}

impl GridFormat {
    /// Returns the format for the input of `key`, unless its printed grids cannot be parsed.
    pub fn from_key(key: &AnswerKey<'_>) -> Option<Self> {
        let (alphabet, (width, height)) = key.exercise.alphabet.zip(key.size)?;
        Some(Self { alphabet, width, height })
    }

    pub fn requires_step_number(self) -> bool {
        self.alphabet == Alphabet::Digits && self.width < MIN_DIGIT_ROW_WIDTH
    }

    /// Parses the end of `line` as one row or as whole grids. Also returns the length of the prefix.
    pub fn parse_rows(self, line: &str) -> Option<(usize, Rows)> {
        let is_separator =
            |symbol: char| symbol.is_whitespace() || "[](){},;:='\"|".contains(symbol);
        let fields = || line.rsplit(is_separator).filter(|field| !field.is_empty());
        let parse_packed = |width| {
            let parse = |field| Some((line.offset(field), self.parse_packed_row(field, width)?));
            self.collect_rows(fields().map_while(parse), width, 1)
        };
        let parse_separated = |width| {
            let parse = |field| Some((line.offset(field), [self.parse_cell(field)?]));
            self.collect_rows(fields().map_while(parse), width, width)
        };
        if self.requires_step_number() {
            return parse_packed(self.width).filter(|&(prefix_length, _)| prefix_length == 0);
        }
        let parse = |width| parse_packed(width).or_else(|| parse_separated(width));
        let (prefix_length, rows) = parse(self.width).or_else(|| parse(self.width + 2))?;
        let valid_count = rows.cells.iter().filter(|&&cell| self.alphabet.contains(cell)).count();
        // A long, flat list more likely holds counts, unless all its items are valid cells.
        let is_flat = rows.cells.len() > rows.width && line.matches('[').count() <= 1;
        let min_valid_count = if is_flat { rows.cells.len() } else { 1 };
        // Brackets that split the rows of a grid enclose something else, such as the keys of a map.
        let is_partial_row = |group: &str| {
            let field_count = group.split(is_separator).filter(|field| !field.is_empty()).count();
            !field_count.is_multiple_of(rows.width)
        };
        let is_map = rows.cells.len() > rows.width
            && fields().count() >= rows.cells.len()
            && line[prefix_length..].split(['[', ']', '(', ')', '{', '}']).any(is_partial_row);
        (valid_count >= min_valid_count && !is_map).then_some((prefix_length, rows))
    }

    /// Collects one row or whole grids from `fields`, which are the offsets and cells of a line from
    /// its end. One surplus field is a label. Also returns the offset of the first field used.
    fn collect_rows(
        self,
        fields: impl Iterator<Item = (usize, impl AsRef<[u8]>)> + Clone,
        width: usize,
        fields_per_row: usize,
    ) -> Option<(usize, Rows)> {
        let field_count = fields.clone().count();
        let fields_per_grid = fields_per_row * (self.height + width - self.width);
        let used_count = [field_count - field_count % fields_per_grid, fields_per_row]
            .into_iter()
            .find(|&count| count > 0 && (count..=count + 1).contains(&field_count))?;
        let (mut cells, mut first_offset) = (Vec::new(), 0);
        for (offset, field) in fields.take(used_count) {
            cells.extend(field.as_ref().iter().rev());
            first_offset = offset;
        }
        cells.reverse();
        Some((first_offset, Rows { width, cells }))
    }

    /// Parses a row without separators. It may use one unknown symbol, such as `*` for a 0.
    fn parse_packed_row(self, field: &str, width: usize) -> Option<Vec<u8>> {
        let to_cell =
            |symbol: char| u8::try_from(symbol).ok().filter(|&cell| self.alphabet.contains(cell));
        let is_row = field.chars().count() == width
            && field.chars().filter(|&symbol| to_cell(symbol).is_none()).all_equal();
        is_row.then(|| field.chars().map(|it| to_cell(it).unwrap_or(UNKNOWN_SYMBOL)).collect())
    }

    /// Parses a cell between separators. numpy prints a float as `5.`.
    fn parse_cell(self, field: &str) -> Option<u8> {
        let parse_number =
            || field.trim_end_matches(".0").trim_end_matches('.').parse::<i64>().ok();
        match (field.as_bytes(), self.alphabet) {
            (&[cell], alphabet) if alphabet.contains(cell) => Some(cell),
            _ if field.chars().count() == 1 => Some(UNKNOWN_SYMBOL),
            (_, Alphabet::Symbols(_)) => None,
            (_, Alphabet::Digits) => match u8::try_from(parse_number()?) {
                Ok(value @ ..=MAX_CELL_VALUE) => Some(b'0' + value),
                _ => Some(UNKNOWN_SYMBOL),
            },
        }
    }

    /// Splits `rows` into grids, each with the index of its first row. Surplus rows give `None`.
    /// Without `allows_partial`, one surplus row makes all of `rows` surplus.
    pub fn split_grids(
        self,
        rows: &Rows,
        allows_partial: bool,
    ) -> impl Iterator<Item = (usize, Option<Grid>)> {
        let left_border = (rows.width - self.width) / 2;
        let top_border = if rows.cells[..rows.width].iter().all_equal() { left_border } else { 0 };
        let rows_per_grid = self.height + 2 * top_border;
        let mut area = rows.width * rows_per_grid;
        if !allows_partial && !rows.cells.len().is_multiple_of(area) {
            area = usize::MAX;
        }
        let to_grid = move |cells: &[u8]| {
            let source_rows = (cells.len() == area).then(|| cells.chunks(rows.width))?;
            let mut grid = Grid::filled(self.width, self.height, UNKNOWN_SYMBOL).ok()?;
            for (target, source) in grid.rows_mut().zip(source_rows.skip(top_border)) {
                target.copy_from_slice(&source[left_border..][..self.width]);
            }
            Some(grid)
        };
        (0..).step_by(rows_per_grid).zip(rows.cells.chunks(area).map(to_grid))
    }
}
