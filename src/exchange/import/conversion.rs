//! What one or more imports come to with some choices.

use std::sync::Arc;

use glam::DVec2;
use indexmap::IndexMap;

use super::guess::{Roles, Verdict};
use super::{Choices, Import, LayerRole, SymbolRole};
use crate::exchange::grid::GridOptions;
use crate::exchange::layout::{Layout, SymbolSort, invalid};
use crate::exchange::pixels::PictureOptions;
use crate::exchange::{Contents, Note, Opened};
use crate::level::{Error, Kind, Level, Pack, unknown_name};
use crate::slices::{Meter, Sliced, at_once};

/// A layer or a symbol, and what became of it.
#[derive(Clone, Debug)]
pub(crate) struct Entry<R> {
    pub name: String,
    /// How many cells or objects it has.
    pub count: usize,
    pub role: R,
}

/// Where one level ends in a file that is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SplitAt {
    BlankLines,
    Layers,
}

#[derive(Clone, Debug)]
pub(crate) struct Conversion {
    /// The rest is there even if this is not, so that the choices can be put right.
    pub contents: Result<Contents, Error>,
    pub layers: Vec<Entry<LayerRole>>,
    /// Those on layers that are not left out, each with the kind that the file gives it.
    pub symbols: Vec<(Entry<SymbolRole>, Kind)>,
    pub cell: DVec2,
    /// How many cells the first level is wide.
    pub columns: u32,
    /// With None for what does not apply to the file.
    pub grid: GridOptions,
    pub split_at: SplitAt,
    pub picture: PictureOptions,
    pub guesses: Vec<String>,
    pub skipped: Vec<Note>,
}

impl Conversion {
    pub fn failed(error: Error) -> Self {
        Self {
            contents: Err(error),
            layers: Vec::new(),
            symbols: Vec::new(),
            cell: DVec2::new(2.0, 1.0),
            columns: 1,
            grid: GridOptions::default(),
            split_at: SplitAt::BlankLines,
            picture: PictureOptions::default(),
            guesses: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// Several files make one pack. A symbol can become any kind of the levels in `pack`.
    pub fn of(imports: &[Import], choices: &Choices, pack: &[&Level]) -> Self {
        at_once(Self::convert(imports, choices, pack))
    }

    /// [`Conversion::of`], a slice at a time.
    pub fn in_slices(
        imports: Vec<Import>,
        choices: Choices,
        pack: Vec<Arc<Level>>,
    ) -> Sliced<Self> {
        Sliced::new(async move {
            let pack: Vec<&Level> = pack.iter().map(Arc::as_ref).collect();
            Self::convert(&imports, &choices, &pack).await
        })
    }

    async fn convert(imports: &[Import], choices: &Choices, pack: &[&Level]) -> Self {
        let (meter, mut all) = (&mut Meter::default(), None::<Self>);
        for import in imports {
            let mut next = import.convert(choices, pack, meter).await.unwrap_or_else(Self::failed);
            next.name_after(import, imports.len() == 1);
            all = Some(match all {
                Some(earlier) => earlier.joined(next),
                None => next,
            });
        }
        let mut all = all.unwrap_or_else(|| Self::failed(invalid("there is no file")));
        // Numbers in their own order, and then the rest as the files have them.
        all.symbols.sort_by_key(|(entry, _)| entry.name.parse::<i64>().unwrap_or(i64::MAX));
        all
    }

    /// Takes on the settings that `choices` state, where they apply. The contents stay as they are.
    pub fn assume(&mut self, choices: &Choices) {
        fn assume<T>(setting: &mut Option<T>, chosen: Option<T>) {
            if setting.is_some() && chosen.is_some() {
                *setting = chosen;
            }
        }
        self.cell = choices.cell.unwrap_or(self.cell);
        assume(&mut self.grid.separator, choices.grid.separator);
        assume(&mut self.grid.wrap, choices.grid.wrap);
        assume(&mut self.grid.values_in_a_cell, choices.grid.values_in_a_cell);
        assume(&mut self.grid.splits, choices.grid.splits);
        assume(&mut self.grid.is_upside_down, choices.grid.is_upside_down);
        assume(&mut self.picture.columns, choices.picture.columns);
        assume(&mut self.picture.rows, choices.picture.rows);
        assume(&mut self.picture.colors, choices.picture.colors);
    }

    /// Names a level that has no title after its file, and among several files an error too.
    fn name_after(&mut self, import: &Import, is_alone: bool) {
        let title = import.title();
        match &mut self.contents {
            Ok(Contents::Level(level))
                if level.name.is_empty() && !(is_alone && import.is_from_carom()) =>
            {
                level.name = title.into()
            }
            Err(error) if !is_alone => {
                *error = Error::new(error.kind(), format!("{title}: {}", error.message()))
            }
            Ok(Contents::Level(_) | Contents::Pack(_) | Contents::Replay(_)) | Err(_) => {}
        }
    }

    fn joined(mut self, next: Self) -> Self {
        self.contents = self.contents.and_then(|first| {
            let mut pack = match first {
                Contents::Pack(pack) => Pack { title: String::new(), ..pack },
                Contents::Level(_) | Contents::Replay(_) => {
                    Pack { levels: first.levels().into(), ..Pack::default() }
                }
            };
            pack.levels.extend_from_slice(next.contents?.levels());
            crate::level::validate::level_count(pack.levels.len())?;
            Ok(Contents::Pack(pack))
        });
        for layer in next.layers {
            match self.layers.iter_mut().find(|known| known.name == layer.name) {
                Some(known) => known.count += layer.count,
                None => self.layers.push(layer),
            }
        }
        let mut symbols: IndexMap<String, (Entry<SymbolRole>, Kind)> = IndexMap::new();
        for (entry, kind) in self.symbols.into_iter().chain(next.symbols) {
            symbols
                .entry(entry.name.clone())
                .and_modify(|(known, _)| known.count += entry.count)
                .or_insert((entry, kind));
        }
        self.symbols = symbols.into_values().collect();
        self.grid.splits = self.grid.splits.or(next.grid.splits);
        add_new(&mut self.guesses, next.guesses);
        add_new(&mut self.skipped, next.skipped);
        self
    }

    pub fn into_opened(self) -> Result<Opened, Error> {
        let guesses = self.guesses.into_iter().map(|guess| Note::of_guess(&guess));
        let notes = self.skipped.into_iter().chain(guesses).collect();
        Ok(Opened { contents: self.contents?, format: None, notes, lesson: None })
    }

    /// Lists the layers and the symbols, and says what was guessed of them.
    pub(super) fn describe(&mut self, layout: &Layout, roles: &Roles) {
        let (mut on_layer, mut of_symbol) =
            (vec![0; layout.layers.len()], vec![0; layout.symbols.len()]);
        let mut is_on_bricks = vec![false; layout.symbols.len()];
        for piece in layout.pieces() {
            is_on_bricks[piece.symbol as usize] |=
                roles.layers[piece.layer as usize].role == LayerRole::Bricks;
            let is_blank =
                matches!(layout.symbols[piece.symbol as usize].sort, SymbolSort::Blank(""));
            on_layer[piece.layer as usize] += usize::from(!is_blank);
            of_symbol[piece.symbol as usize] +=
                usize::from(roles.layers[piece.layer as usize].role != LayerRole::LeftOut);
        }
        for ((layer, verdict), count) in
            layout.layers.iter().zip(&roles.layers).zip(on_layer).filter(|(_, count)| *count > 0)
        {
            let what = match verdict.role {
                LayerRole::Bricks => "bricks",
                LayerRole::Walls => "walls",
                LayerRole::LeftOut => "left out",
            };
            self.guesses.extend(
                verdict
                    .reason
                    .map(|reason| format!("the layer {:?} is {what}, since {reason}", layer.name)),
            );
            self.layers.push(Entry { name: layer.name.clone(), count, role: verdict.role });
        }
        let mut alike: IndexMap<(&str, bool), Vec<String>> = IndexMap::new();
        for (id, symbol) in layout.symbols.iter().enumerate().filter(|(id, _)| of_symbol[*id] > 0) {
            let Verdict { role, reason } = match roles.symbols[id].clone() {
                Verdict {
                    role: SymbolRole::Brick | SymbolRole::Hits(_) | SymbolRole::Wall,
                    ..
                } if !is_on_bricks[id] => Verdict { role: SymbolRole::Wall, reason: None },
                verdict => verdict,
            };
            if let Some(reason) = reason.filter(|reason| !reason.is_empty()) {
                alike
                    .entry((reason, role == SymbolRole::Empty))
                    .or_default()
                    .push(format!("{:?}", symbol.name));
            }
            self.symbols.push((
                Entry { name: symbol.name.clone(), count: of_symbol[id], role },
                symbol.kind.clone(),
            ));
        }
        for ((reason, is_empty), names) in alike {
            let what = if is_empty { "is empty" } else { "is a wall" };
            let others = match names.len() {
                1 => String::new(),
                2..=6 => format!("; so too {}", names[1..].join(", ")),
                count => format!("; so too {} others", count - 1),
            };
            self.guesses.push(format!("{} {what}, since {reason}{others}", names[0]));
        }
    }

    /// Why `choices` name something that the file does not have, if they do.
    pub fn unknown_choice(&self, choices: &Choices) -> Option<String> {
        let unknown = |what: &str, given: Vec<&String>, known: Vec<&str>| {
            given
                .into_iter()
                .find(|name| !known.contains(&name.as_str()))
                .map(|name| unknown_name(what, name, &known))
        };
        unknown(
            "layer",
            choices.layers.keys().collect(),
            self.layers.iter().map(|entry| entry.name.as_str()).collect(),
        )
        .or_else(|| {
            unknown(
                "symbol",
                choices.symbols.keys().collect(),
                self.symbols.iter().map(|(entry, _)| entry.name.as_str()).collect(),
            )
        })
    }
}

fn add_new<T: PartialEq>(to: &mut Vec<T>, more: Vec<T>) {
    for one in more {
        if !to.contains(&one) {
            to.push(one);
        }
    }
}
