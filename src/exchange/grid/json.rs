//! Finds the grids, or the lists of bricks, in a game's own JSON.

use glam::DVec2;
use indexmap::IndexSet;
use serde_json::{Map, Value as Json};

use super::lines::{commonest, has_words};
use super::naming::{self, NAMING_KEYS};
use super::separator::is_run;
use super::{
    Alphabet, Emptiness, GridOptions, Separator, Sheet, cells_of, lay_out, list, wrapping,
};
use crate::exchange::foreign_json::{self, items, scalar_text};
use crate::exchange::layout::Layout;
use crate::exchange::layout::words::{Meaning, meaning, names_a_level, words};
use crate::level::Error;

type Cells = Vec<(DVec2, u32)>;

/// Members that say whether a brick is there at all.
const STATE_KEYS: [&str; 4] = ["status", "alive", "active", "visible"];
/// How many other members of the bricks are tried for their names.
const MOST_KEYS: usize = 16;
const GRID_KEYS: [&str; 9] =
    ["layout", "map", "grid", "rows", "tiles", "pattern", "data", "cells", "layer"];

struct Finder {
    alphabet: Alphabet,
    wrap: Option<u32>,
    emptiness: Emptiness,
    /// Whether a list's places look like a game world's, in which y is up.
    has_y_up: bool,
    guesses: Vec<String>,
    /// The keys of lists that have places and are not bricks.
    other_lists: IndexSet<String>,
}

/// The layout, and the options that applied. None if the JSON holds no grid.
pub(in crate::exchange) fn read(
    root: &Json,
    title: &str,
    options: GridOptions,
) -> Result<Option<(Layout, GridOptions)>, Error> {
    let mut finder = Finder {
        alphabet: Alphabet::default(),
        wrap: options.wrap,
        emptiness: Emptiness::Symbol,
        has_y_up: false,
        guesses: Vec::new(),
        other_lists: IndexSet::new(),
    };
    let sheets = finder.sheets(root, "")?;
    if sheets.is_empty() {
        return Ok(None);
    }
    let is_upside_down = options.is_upside_down.unwrap_or(finder.has_y_up);
    let mut layout = lay_out(title, sheets, &finder.alphabet, finder.emptiness, is_upside_down)?;
    finder.guesses.dedup();
    layout.guesses.extend(finder.guesses);
    for key in finder.other_lists {
        layout
            .skipped
            .add(format!("left out: {key:?}, which lists places but is not called bricks"));
    }
    let wrap = options.wrap.or(Some(0)).filter(|_| finder.emptiness != Emptiness::Unlisted);
    Ok(Some((
        layout,
        GridOptions { wrap, is_upside_down: Some(is_upside_down), ..GridOptions::default() },
    )))
}

/// The first member that has one of `names`, in any letter case.
fn member<'a>(object: &'a Map<String, Json>, names: &[&str]) -> Option<&'a Json> {
    let named = |name: &&str| {
        object.iter().find(|(key, value)| key.eq_ignore_ascii_case(name) && !value.is_null())
    };
    names.iter().find_map(named).map(|(_, value)| value)
}

fn pair(json: &Json, [xs, ys]: [&[&str]; 2]) -> Option<DVec2> {
    let (x, y) = match json {
        Json::Object(object) => (member(object, xs)?, member(object, ys)?),
        _ => (json.get(0)?, json.get(1)?),
    };
    Some(DVec2::new(x.as_f64()?, y.as_f64()?)).filter(|pair| pair.abs().max_element() <= 1e6)
}

fn place_of(brick: &Json) -> Option<DVec2> {
    let inner = member(brick.as_object()?, &["position", "pos", "at", "location"]);
    pair(inner.unwrap_or(brick), [&["x", "col", "column", "left"], &["y", "row", "top"]])
}

fn size_of(brick: &Json) -> Option<DVec2> {
    let inner = member(brick.as_object()?, &["size"])
        .and_then(|size| pair(size, [&["x", "w", "width"], &["y", "h", "height"]]));
    inner.or_else(|| pair(brick, [&["w", "width"], &["h", "height"]]))
}

fn holds_bricks(key: &str) -> bool {
    meaning(key) == Some(Meaning::Brick)
        || words(key).iter().any(|word| GRID_KEYS.contains(&word.as_str()))
}

/// The file's root has the key "".
fn is_for_bricks(key: &str) -> bool {
    let singular = key.strip_suffix('s').unwrap_or(key);
    key.is_empty() || holds_bricks(key) || holds_bricks(singular) || names_a_level(singular)
}

/// The members of a cell that is an object, unless they say that there is no brick.
fn brick_in(cell: &Json) -> Option<&Map<String, Json>> {
    let is_off = |object| member(object, &STATE_KEYS).is_some_and(|on| *on == false || *on == 0);
    cell.as_object().filter(|object| !object.is_empty() && !is_off(object))
}

/// The members that could tell `bricks` apart.
fn keys_of<'a>(bricks: &[&'a Map<String, Json>]) -> Vec<&'a str> {
    let is_among =
        |known: &[&str], key: &str| known.iter().any(|one| one.eq_ignore_ascii_case(key));
    let mut keys = Vec::new();
    for key in bricks.iter().flat_map(|brick| brick.keys()) {
        let has_room = keys.len() < MOST_KEYS || is_among(&NAMING_KEYS, key);
        if has_room && !is_among(&keys, key) && !is_among(&STATE_KEYS, key) {
            keys.push(key.as_str());
        }
    }
    keys
}

impl Finder {
    /// The levels in `json`, which is under `key`.
    fn sheets(&mut self, json: &Json, key: &str) -> Result<Vec<Sheet>, Error> {
        if let Some(cells) = self.grid(json, key, None)? {
            return Ok(vec![Sheet::of_cells("", cells)]);
        }
        let Json::Object(object) = json else {
            let levels = items(json).iter().map(|level| self.sheets(level, key));
            return Ok(levels.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect());
        };
        let width = member(object, &["width", "cols", "columns", "w"]).and_then(Json::as_u64);
        let (mut grids, mut inner) = (Vec::new(), Vec::new());
        for (key, value) in object {
            match self.grid(value, key, width)? {
                Some(cells) => grids.push((key.clone(), cells)),
                None => inner.push((key, self.sheets(value, key)?)),
            }
        }
        let name = member(object, &["name", "title"]).and_then(scalar_text).unwrap_or_default();
        let is_one_level = grids.len() == 1
            || grids.iter().any(|(key, _)| holds_bricks(key) && !names_a_level(key));
        let has_main_grid = grids.iter().any(|(key, _)| holds_bricks(key));
        inner.retain(|(_, sheets)| !sheets.is_empty());
        if is_one_level && (has_main_grid || inner.is_empty()) {
            return Ok(vec![self.layered(&name, grids)]);
        }
        // Beside a list of levels, a lone grid is a palette or the like.
        grids.retain(|_| inner.is_empty());
        let mut sheets: Vec<Sheet> =
            grids.into_iter().map(|(key, cells)| Sheet::of_cells(&key, cells)).collect();
        let has_several = inner.len() > 1;
        for (key, mut found) in inner {
            if let [only] = &mut found[..]
                && only.name.is_empty()
            {
                only.name = if has_several { key.clone() } else { name.to_string() };
            }
            sheets.append(&mut found);
        }
        Ok(sheets)
    }

    /// Grids of the main one's size are its layers. The others are about something else.
    fn layered(&mut self, name: &str, mut grids: Vec<(String, Cells)>) -> Sheet {
        let size = |cells: &Cells| cells.iter().fold(DVec2::ZERO, |size, (at, _)| size.max(*at));
        let rank = |key: &str| (meaning(key) == Some(Meaning::Brick), holds_bricks(key));
        grids.sort_by_key(|(key, cells)| std::cmp::Reverse((rank(key), cells.len())));
        let main = grids.first().map(|(_, cells)| size(cells));
        for (key, _) in grids.extract_if(.., |(_, cells)| Some(size(cells)) != main) {
            self.guesses.push(format!("{key:?} is left out, since it has not the bricks' size"));
        }
        if let [(key, _)] = &mut grids[..] {
            *key = "bricks".into();
        }
        Sheet { name: name.into(), layers: grids }
    }

    /// The symbols of the cells, or the listed bricks, of one grid.
    fn symbols(&mut self, cells: &[&Json]) -> Result<Vec<u32>, Error> {
        let bricks: Vec<_> = cells.iter().filter_map(|cell| brick_in(cell)).collect();
        let keys = keys_of(&bricks);
        let value = |brick: usize, key: usize| scalar_text(member(bricks[brick], &[keys[key]])?);
        let mut names = naming::names(bricks.len(), &keys, value).into_iter();
        let symbol = |cell: &&Json| match brick_in(cell).and_then(|_| names.next()) {
            Some(name) => self
                .alphabet
                .add_described(&name, |about| foreign_json::add_members(cell, about, 1)),
            None => self.alphabet.add(&scalar_text(cell).unwrap_or_default()),
        };
        cells.iter().map(symbol).collect()
    }

    /// `width` is what a flat list of cells is wrapped at.
    fn grid(&mut self, json: &Json, key: &str, width: Option<u64>) -> Result<Option<Cells>, Error> {
        let list = items(json);
        let is_symbol = |cell: &Json| match cell {
            Json::String(text) => {
                text.len() <= 24 && !text.trim().contains(' ') && !(is_run(text) && text.len() > 3)
            }
            Json::Object(object) => {
                place_of(cell).is_none()
                    && object.values().all(|one| !one.is_array() && !one.is_object())
            }
            Json::Array(_) => false,
            Json::Null | Json::Bool(_) | Json::Number(_) => true,
        };
        let is_row = |row: &Json| row.is_array() && items(row).iter().all(is_symbol);
        let rows: Option<Vec<Vec<u32>>> = match json {
            Json::String(text) if text.trim().contains('\n') => {
                self.text_rows(text.trim_matches('\n').lines().collect(), key)?
            }
            _ if list.is_empty() => None,
            _ if list.iter().all(is_row) && list.iter().any(|row| items(row).len() > 1) => {
                let cells: Vec<&Json> = list.iter().flat_map(items).collect();
                let mut symbols = self.symbols(&cells)?.into_iter();
                let row = |row: &Json| symbols.by_ref().take(items(row).len()).collect();
                Some(list.iter().map(row).collect())
            }
            _ if list.iter().all(|brick| place_of(brick).is_some()) => {
                return self.listed(list, key);
            }
            _ if list.iter().all(Json::is_number) && list.len() >= 8 && is_for_bricks(key) => {
                let row = [self.symbols(&list.iter().collect::<Vec<_>>())?];
                let width = width
                    .map(|width| width as usize)
                    .filter(|width| (2..=row[0].len()).contains(width));
                let width = width.or_else(|| {
                    wrapping::likely_width(&row, &[])
                        .inspect(|width| self.guesses.push(format!("a row is {width} cells")))
                });
                Some(wrapping::wrapped(&row, width.unwrap_or(row[0].len())))
            }
            _ => match list.iter().map(Json::as_str).collect() {
                Some(texts) => self.text_rows(texts, key)?,
                None => None,
            },
        };
        // Under a key that does not say so, only what is large enough to be a level is one.
        let is_named = is_for_bricks(key);
        let rows = rows
            .filter(|rows| is_named || (rows.len() >= 2 && rows.iter().any(|row| row.len() >= 5)));
        let wrap = self.wrap.filter(|width| *width > 0);
        Ok(rows.map(|rows| {
            cells_of(&wrap.map_or(rows.clone(), |width| wrapping::wrapped(&rows, width as usize)))
        }))
    }

    fn text_rows(&mut self, texts: Vec<&str>, key: &str) -> Result<Option<Vec<Vec<u32>>>, Error> {
        let filled: Vec<&str> =
            texts.iter().copied().filter(|text| !text.trim().is_empty()).take(200).collect();
        let separator = Separator::of(&filled);
        let mut split = separator.splitter();
        let widths: Vec<usize> = filled.iter().map(|text| split(text).len()).collect();
        let (usual, wordy) = (
            commonest(widths.iter().copied()),
            filled.iter().filter(|text| has_words(text)).count(),
        );
        let is_even = widths.iter().all(|width| *width == usual);
        let is_grid = if is_for_bricks(key) {
            is_even && (filled.len() > 1 || wordy == 0) || 2 * wordy < filled.len()
        } else {
            filled.len() > 1
                && is_even
                && 2 * wordy <= filled.len()
                && filled.iter().all(|text| !text.starts_with('#') || text.len() != 7)
        };
        if !is_grid || widths.iter().all(|width| *width < 3) {
            return Ok(None);
        }
        if separator == Separator::None {
            self.emptiness = Emptiness::Spaces;
        }
        let row = |text: &&str| split(text).iter().map(|cell| self.alphabet.add(cell)).collect();
        texts.iter().map(row).collect::<Result<_, _>>().map(Some)
    }

    fn listed(&mut self, list: &[Json], key: &str) -> Result<Option<Cells>, Error> {
        if !is_for_bricks(key) {
            self.other_lists.insert(key.chars().take(80).collect());
            return Ok(None);
        }
        let sizes = || {
            list.iter().map(|brick| size_of(brick).map_or(0, |size| size.max_element() as usize))
        };
        let usual = commonest(sizes());
        let (mut places, mut bricks) = (Vec::new(), Vec::new());
        for (brick, size) in list.iter().zip(sizes()) {
            if size > 4 * usual {
                self.guesses.push(
                    "entries that are far larger than the others are walls, and are left out"
                        .into(),
                );
            } else if let Some(at) = place_of(brick) {
                places.push(at);
                bricks.push(brick);
            }
        }
        self.emptiness = Emptiness::Unlisted;
        self.has_y_up |= places.iter().any(|at| at.x < 0.0);
        Ok(Some(list::in_cells(places.into_iter().zip(self.symbols(&bricks)?).collect())))
    }
}
