use super::COLUMNS;
use super::legend::GAME;
use crate::exchange::notes::Losses;
use crate::exchange::{Contents, note_pack, xml_name};
use crate::level::{Error, ErrorKind, Level, Named};

/// `name` is the file's without its extension, which is the only title that a set has.
pub(in crate::exchange) fn write(
    contents: &Contents,
    name: &str,
    losses: &mut Losses,
) -> Result<Vec<u8>, Error> {
    note_pack(contents.about_pack(), name, losses);
    let mut levels = String::new();
    for (level, number) in contents.levels().iter().zip(1..) {
        losses.level = number;
        levels.extend(write_level(level, losses));
    }
    if levels.is_empty() {
        return Err(Error::new(
            ErrorKind::Invalid,
            "no level has a block that fits KBreakout's grid",
        ));
    }
    let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    Ok(format!("{declaration}\n<KBreakOutLevelSet>\n{levels}</KBreakOutLevelSet>\n").into_bytes())
}

fn write_level(level: &Level, losses: &mut Losses) -> Option<String> {
    let board = GAME.lay(&Level { scattered: Named::default(), ..level.clone() }, losses);
    let mut free = board.bricks.iter().flatten().count();
    if free == 0 {
        losses.add("the level is left out, since one with no bricks would end the set");
        return None;
    }
    let extras = [
        (!level.author.is_empty(), "the author"),
        (!level.waiting.is_empty(), "the drops that wait on empty cells"),
    ];
    extras
        .iter()
        .filter(|(has, _)| *has)
        .for_each(|(_, what)| losses.add(format!("left out: {what}")));

    let mut out = match level.name.as_str() {
        "" => "  <Level>\n".into(),
        name => format!("  <Level Name=\"{}\">\n", xml_name(name, losses)),
    };
    let mut next_row = None;
    for (cells, row) in
        board.bricks.chunks(COLUMNS).zip(1..).filter(|(cells, _)| cells.iter().any(Option::is_some))
    {
        let number = if next_row.replace(row + 1) == Some(row) {
            String::new()
        } else {
            format!(" Number=\"{row}\"")
        };
        let bricks: String = cells.iter().map(|cell| cell.unwrap_or('-')).collect();
        out += &format!("    <Line{number}>{bricks}</Line>\n");
    }
    for (cell, gift) in
        board.bonuses.iter().enumerate().filter_map(|(cell, gift)| Some((cell, gift.as_ref()?)))
    {
        let (column, row) = (cell % COLUMNS + 1, cell / COLUMNS + 1);
        out += &format!(
            "    <Gift Type=\"{}\" Position=\"{column},{row}\"/>\n",
            xml_name(gift, losses)
        );
        free -= 1;
    }
    for (name, &wanted) in level.scattered.iter() {
        let Some(gift) = GAME.bonus_for(level, name, losses) else { continue };
        // With more gifts than bricks, the game would search for a free one for ever.
        let count = free.min(wanted as usize);
        free -= count;
        if count < wanted as usize {
            losses.add(format!(
                "left out, for want of bricks: {} of the power-up {name:?}",
                wanted as usize - count
            ));
        }
        if count > 0 {
            out += &format!("    <Gift Type=\"{}\">{count}</Gift>\n", xml_name(&gift, losses));
        }
    }
    Some(out + "  </Level>\n")
}
