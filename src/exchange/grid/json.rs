//! Finds the grids, or the lists of bricks, in a game's own JSON.

use glam::DVec2;
use serde_json::{Map, Value as Json};

use super::lines::{commonest, has_words};
use super::separator::is_run;
use super::{
    Alphabet, Emptiness, GridOptions, Separator, Sheet, cells_of, lay_out, list, wrapping,
};
use crate::exchange::foreign_json::{self, items, scalar_text};
use crate::exchange::layout::Layout;
use crate::exchange::layout::words::{Meaning, meaning, names_a_level, words};
use crate::level::{Error, Properties};

type Cells = Vec<(DVec2, u32)>;

/// What a cell or a listed brick is told apart by, best first.
const NAMING_KEYS: [&str; 13] = [
    "type", "kind", "color", "colour", "tile", "sprite", "t", "value", "hits", "hp", "health",
    "strength", "lives",
];
const GRID_KEYS: [&str; 9] =
    ["layout", "map", "grid", "rows", "tiles", "pattern", "data", "cells", "layer"];

struct Finder {
    alphabet: Alphabet,
    wrap: Option<u32>,
    emptiness: Emptiness,
    /// Whether a list's places look like a game world's, in which y is up.
    has_y_up: bool,
    guesses: Vec<String>,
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
    };
    let sheets = finder.sheets(root, "")?;
    if sheets.is_empty() {
        return Ok(None);
    }
    let is_upside_down = options.is_upside_down.unwrap_or(finder.has_y_up);
    let mut layout = lay_out(title, sheets, &finder.alphabet, finder.emptiness, is_upside_down)?;
    finder.guesses.dedup();
    layout.guesses.extend(finder.guesses);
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

    fn cell(&mut self, json: &Json) -> Result<u32, Error> {
        let Json::Object(object) = json else {
            return self.alphabet.add(&scalar_text(json).unwrap_or_default());
        };
        let mut told = NAMING_KEYS.iter().filter_map(|key| scalar_text(member(object, &[key])?));
        let name = told.by_ref().take(3).collect::<Vec<_>>().join(" ");
        let is_off = object.is_empty()
            || member(object, &["status", "alive", "active", "visible"])
                .is_some_and(|on| *on == false || *on == 0);
        let name = if is_off {
            ""
        } else if name.trim().is_empty() {
            "brick"
        } else {
            &name
        };
        let symbol = self.alphabet.add(name)?;
        let about = &mut self.alphabet.symbols[symbol as usize];
        if *about == Properties::new() {
            foreign_json::add_members(json, about, 1);
        }
        Ok(symbol)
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
                let row = |row: &Json| items(row).iter().map(|cell| self.cell(cell)).collect();
                Some(list.iter().map(row).collect::<Result<_, _>>()?)
            }
            _ if list.iter().all(|brick| place_of(brick).is_some()) => {
                return self.listed(list, key);
            }
            _ if list.iter().all(Json::is_number) && list.len() >= 8 && is_for_bricks(key) => {
                let row =
                    [list.iter().map(|cell| self.cell(cell)).collect::<Result<Vec<_>, _>>()?];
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
            return Ok(None);
        }
        let sizes = || {
            list.iter().map(|brick| size_of(brick).map_or(0, |size| size.max_element() as usize))
        };
        let usual = commonest(sizes());
        let mut bricks = Vec::new();
        for (brick, size) in list.iter().zip(sizes()) {
            if size > 4 * usual {
                self.guesses.push(
                    "entries that are far larger than the others are walls, and are left out"
                        .into(),
                );
            } else if let Some(at) = place_of(brick) {
                bricks.push((at, self.cell(brick)?));
            }
        }
        self.emptiness = Emptiness::Unlisted;
        self.has_y_up |= bricks.iter().any(|(at, _)| at.x < 0.0);
        Ok(Some(list::in_cells(bricks)))
    }
}
