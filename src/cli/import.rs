//! The options of `convert` that say how a map, a grid or a picture is read.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use glam::DVec2;

use super::{Failure, open, warn_of};
use crate::documents;
use crate::exchange::{
    Choices, Contents, Conversion, LayerRole, Opened, PictureOptions, Recognised, Separator,
    SymbolRole,
};
use crate::host::Disk;
use crate::level::{Level, limits};

#[derive(clap::Args)]
#[command(next_help_heading = "For a map, a grid or a picture")]
pub(super) struct ImportOptions {
    /// What a layer is: bricks, walls or out. It can be given for several
    #[arg(long, value_name = "NAME=ROLE", value_parser = parse_layer, allow_hyphen_values = true)]
    layer: Vec<(String, LayerRole)>,
    /// What a symbol, tile or colour is: empty, brick, wall, a number of hits, or kind:NAME for a kind
    /// of the pack. It can be given for several
    #[arg(long, value_name = "NAME=ROLE", value_parser = parse_symbol, allow_hyphen_values = true)]
    symbol: Vec<(String, SymbolRole)>,
    /// The size of one cell in field units, as 2x1
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_cell)]
    cell: Option<DVec2>,
    /// Whether a text's blank lines and titles, or a map's layers, split it into levels
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    split: Option<bool>,
    /// For a text: what stands between its cells. With it, any text is read as a grid
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    separator: Option<Separator>,
    /// For a text: how many values, side by side, describe one cell
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Choices::MOST_VALUES_IN_A_CELL)))]
    values: Option<u32>,
    /// For a grid: how many cells make a row, wherever its lines end. 0 keeps the lines
    #[arg(long, value_name = "N")]
    wrap: Option<u32>,
    /// For a grid: whether its first row is the lowest
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    upside_down: Option<bool>,
    /// For a picture: how many blocks across, as 20, or across and down, as 20x12
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = parse_grid)]
    grid: Option<(u32, Option<u32>)>,
    /// For a picture: the most kinds that its colours become
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(PictureOptions::MOST_COLORS)))]
    colors: Option<u32>,
    /// The pack whose kinds --symbol can name [default: that of --add-to]
    #[arg(long, value_name = "PACK")]
    kinds_from: Option<PathBuf>,
    /// List the layers and symbols, and what each becomes
    #[arg(long)]
    list: bool,
}

/// A name can hold an equals sign, or be one.
fn name_and_role(text: &str) -> Result<(&str, &str), String> {
    let at = text.find("=kind:").or(text.rfind('=')).ok_or("expected a name, = and a role")?;
    Ok((&text[..at], &text[at + 1..]))
}

fn parse_layer(text: &str) -> Result<(String, LayerRole), String> {
    let (name, role) = name_and_role(text)?;
    let role =
        LayerRole::from_str(role, true).map_err(|_| "expected bricks, walls or out after the =")?;
    Ok((name.into(), role))
}

fn parse_symbol(text: &str) -> Result<(String, SymbolRole), String> {
    let (name, role) = name_and_role(text)?;
    let hits = role.parse::<u32>().ok().filter(|hits| limits::HITS.contains(&f64::from(*hits)));
    let role = match (role.to_lowercase().as_str(), role.strip_prefix("kind:"), hits) {
        ("empty", ..) => SymbolRole::Empty,
        ("brick", ..) => SymbolRole::Brick,
        ("wall", ..) => SymbolRole::Wall,
        (_, Some(kind), _) => SymbolRole::Kind(kind.into()),
        (.., Some(hits)) => SymbolRole::Hits(hits),
        _ => {
            return Err(
                "expected empty, brick, wall, hits from 1 to 1000, or kind:NAME after the =".into(),
            );
        }
    };
    Ok((name.into(), role))
}

fn parse_cell(text: &str) -> Result<DVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| Choices::CELL_SIDE.contains(side));
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(DVec2::new(side(width)?, side(height)?)));
    let (least, most) = Choices::CELL_SIDE.into_inner();
    size.ok_or(format!("expected a size such as 2x1, with each number from {least} to {most}"))
}

fn parse_grid(text: &str) -> Result<(u32, Option<u32>), String> {
    let side = |text: &str| {
        let side = text.parse().ok().filter(|side| (1..=PictureOptions::MOST_SIDE).contains(side));
        side.ok_or(format!(
            "expected 20 or 20x12, with each number from 1 to {}",
            PictureOptions::MOST_SIDE
        ))
    };
    match text.split_once(['x', 'X']) {
        Some((columns, rows)) => Ok((side(columns)?, Some(side(rows)?))),
        None => Ok((side(text)?, None)),
    }
}

impl ImportOptions {
    fn choices(&self) -> Choices {
        let mut choices = Choices {
            layers: self.layer.iter().cloned().collect(),
            symbols: self.symbol.iter().cloned().collect(),
            cell: self.cell,
            ..Choices::default()
        };
        (choices.grid.splits, choices.grid.separator) = (self.split, self.separator);
        (choices.grid.wrap, choices.grid.is_upside_down) = (self.wrap, self.upside_down);
        choices.grid.values_in_a_cell = self.values;
        let (columns, rows) = self.grid.unzip();
        choices.picture = PictureOptions { columns, rows: rows.flatten(), colors: self.colors };
        choices
    }

    /// Opens `path` with these choices. `pack` is the one that its levels are to be added to.
    pub fn open(&self, path: &Path, pack: Option<&Contents>) -> Result<Opened, Failure> {
        let choices = self.choices();
        let recognised = match documents::recognise_file(&Disk, path) {
            Err(_) if self.separator.is_some() => {
                Recognised::Import(documents::read_as_grid(&Disk, path)?)
            }
            recognised => recognised?,
        };
        let import = match recognised {
            Recognised::Import(import) => import,
            Recognised::Whole(opened) if choices == Choices::default() && !self.list => {
                return Ok(warn_of(opened, path));
            }
            Recognised::Whole(_) => {
                return Err(Failure::Usage(
                    "these options are only for a Tiled map, an LDtk project, a grid or a picture"
                        .into(),
                ));
            }
        };
        let other = self.kinds_from.as_deref().map(open).transpose()?;
        let pack = other.as_ref().map(|other| &other.contents).or(pack);
        let pack: Vec<&Level> = pack.iter().flat_map(|pack| pack.levels()).collect();
        let conversion = Conversion::of(&[import], &choices, &pack);
        let unfit = [
            (
                choices.picture != PictureOptions::default()
                    && conversion.picture.columns.is_none(),
                "--grid and --colors are only for a picture",
            ),
            (
                self.separator.is_some() && conversion.grid.separator.is_none(),
                "--separator is only for a text",
            ),
            (
                self.values.is_some() && conversion.grid.values_in_a_cell.is_none(),
                "--values is only for a grid in a text",
            ),
            (self.wrap.is_some() && conversion.grid.wrap.is_none(), "--wrap is only for a grid"),
            (
                self.upside_down.is_some() && conversion.grid.is_upside_down.is_none(),
                "--upside-down is only for a grid",
            ),
        ];
        let unfit =
            unfit.into_iter().find(|(is_unfit, _)| *is_unfit).map(|(_, cause)| cause.into());
        let was_read = conversion.contents.is_ok() || !conversion.layers.is_empty();
        if let Some(cause) =
            unfit.or_else(|| conversion.unknown_choice(&choices)).filter(|_| was_read)
        {
            return Err(Failure::Usage(super::printable(cause)));
        }
        if self.list {
            for layer in &conversion.layers {
                let role = layer.role.to_possible_value().unwrap_or_default();
                super::tell(
                    "layer",
                    format_args!("{}={} ({})", layer.name, role.get_name(), layer.count),
                );
            }
            for (symbol, _) in &conversion.symbols {
                super::tell(
                    "symbol",
                    format_args!("{}={} ({})", symbol.name, role_text(&symbol.role), symbol.count),
                );
            }
        }
        Ok(warn_of(conversion.into_opened().map_err(|error| error.in_file(path))?, path))
    }
}

/// As `--symbol` takes it.
fn role_text(role: &SymbolRole) -> String {
    match role {
        SymbolRole::Empty => "empty".into(),
        SymbolRole::Brick => "brick".into(),
        SymbolRole::Wall => "wall".into(),
        SymbolRole::Hits(hits) => hits.to_string(),
        SymbolRole::Kind(name) => format!("kind:{name}"),
    }
}
