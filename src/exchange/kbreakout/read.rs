use roxmltree::Node;

use super::builder::Builder;
use crate::exchange::notes::Damage;
use crate::exchange::{Opened, too_many_levels, xml};
use crate::level::{Error, ErrorKind, Level, Pack, limits};

fn starts_level(tag: &str) -> bool {
    tag.split(|c: char| c.is_whitespace() || c == '/').next() == Some("Level")
}

/// The game does not check the name of the root.
pub(in crate::exchange) fn is_xml(text: &str) -> bool {
    xml::root_name(text).is_some_and(|root| {
        root == "KBreakOutLevelSet" || xml::tags(text).any(|(_, tag)| starts_level(tag))
    })
}

pub(in crate::exchange) fn is_ini(text: &str) -> bool {
    let mut lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.next().is_some_and(|first| first.starts_with('[')) && text.contains("[level1]")
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

fn finish(title: &str, levels: Vec<Level>, damage: Damage) -> Result<Opened, Error> {
    if levels.is_empty() {
        return Err(Error::new(ErrorKind::Invalid, "this KBreakout set has no level").at(1, 1));
    }
    Ok(Opened::foreign(Pack { title: title.into(), levels, ..Pack::default() }, damage.0))
}

pub(in crate::exchange) fn read_xml(text: &str, title: &str) -> Result<Opened, Error> {
    let text = &xml::without_prolog(text);
    xml::check_limits(text)?;
    let starts: Vec<usize> =
        xml::tags(text).filter(|(_, tag)| starts_level(tag)).map(|(offset, _)| offset).collect();
    if let Some(&offset) = starts.get(limits::LEVELS) {
        return Err(too_many_levels().at_offset(text, offset));
    }
    let mut damage = Damage::default();
    let document = match xml::parse(text) {
        Ok(document) => document,
        Err(error) => {
            let levels = salvage(text, &starts, &mut damage);
            if levels.is_empty() {
                return Err(error);
            }
            let (line, kept) = (error.line().unwrap_or(1), levels.len());
            let message = format!(
                "{}; the whole levels were read, {kept} of {}",
                error.message(),
                starts.len()
            );
            damage.0.insert(0, crate::exchange::Note { message, line: Some(line) });
            return finish(title, levels, damage);
        }
    };
    let mut levels = Vec::new();
    for node in document.root_element().children().filter(|node| !node.is_text()) {
        if node.has_tag_name("Level") {
            levels.push(level(node, |offset| line_at(text, offset), &mut damage));
        } else {
            let what = if node.is_element() {
                format!("<{}>", node.tag_name().name())
            } else {
                "comment".into()
            };
            damage.add(|| line_at(text, node.range().start), || format!("the game ends the set at this {what}; it was skipped, and any later levels were read"));
        }
    }
    finish(title, levels, damage)
}

/// The levels that are well formed by themselves.
fn salvage(text: &str, starts: &[usize], damage: &mut Damage) -> Vec<Level> {
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    let read = |(&start, end): (&usize, usize)| {
        let stretch = &text[start..end];
        let close = xml::tags(stretch).find(|(_, tag)| tag.trim_end() == "/Level");
        let whole = close.and_then(|(offset, tag)| stretch.get(..offset + tag.len() + 2));
        let Some(document) = whole.and_then(|whole| xml::parse(whole).ok()) else {
            damage.add(
                || line_at(text, start),
                || "the level that starts here is damaged, and was skipped".into(),
            );
            return None;
        };
        Some(level(document.root_element(), |offset| line_at(text, start + offset), damage))
    };
    starts.iter().zip(ends).filter_map(read).collect()
}

fn child(node: Node, name: &str) -> Option<String> {
    node.children().find(|child| child.has_tag_name(name)).map(xml::text_in)
}

fn value(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(String::from).or_else(|| child(node, name))
}

fn whole_number(text: &str) -> Option<i64> {
    text.trim().parse::<i32>().ok().map(i64::from)
}

fn level(node: Node, line_of: impl Fn(usize) -> usize, damage: &mut Damage) -> Level {
    let mut builder = Builder::new(node.attribute("Name").unwrap_or_default());
    let mut row = 0;
    for part in node.children().filter(Node::is_element) {
        let taken = match part.tag_name().name() {
            "Line" => {
                row =
                    value(part, "Number").map_or(row + 1, |text| whole_number(&text).unwrap_or(0));
                builder.add_row(row, &value(part, "Bricks").unwrap_or_else(|| xml::text_in(part)))
            }
            "Gift" => gift(part, &mut builder),
            other => Err(format!("<{other}> is neither a Line nor a Gift, and was skipped")),
        };
        if let Err(fault) = taken {
            damage.add(|| line_of(part.range().start), || fault);
        }
    }
    builder.finish()
}

fn gift(node: Node, builder: &mut Builder) -> Result<(), String> {
    let text = xml::text_in(node);
    let name = value(node, "Type").unwrap_or_else(|| text.clone());
    let spare_text = node.has_attribute("Type").then_some(text);
    let count = match value(node, "Count") {
        Some(count) => whole_number(&count).ok_or_else(|| {
            format!("the count {count:?} is not a whole number, so the gift was skipped")
        })?,
        None => spare_text.as_deref().and_then(whole_number).unwrap_or(1),
    };
    let position = value(node, "Position")
        .or(spare_text.filter(|text| text.contains(',') && child(node, "Count").is_none()));
    let place = position.filter(|_| count == 1).map(|text| {
        let (column, row) = text.split_once(',').unwrap_or_default();
        whole_number(column).zip(whole_number(row)).ok_or_else(|| {
            format!("the position {text:?} is not `column,row`, so the gift was skipped")
        })
    });
    builder.add_gift(&name, count, place.transpose()?)
}

/// The form that the game used until 2011.
pub(in crate::exchange) fn read_ini(text: &str, title: &str) -> Result<Opened, Error> {
    let (mut levels, mut damage) = (Vec::new(), Damage::default());
    let mut lines = text.lines().map(str::trim).zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        if !line.starts_with("[level") {
            continue;
        } else if levels.len() == limits::LEVELS {
            return Err(too_many_levels().at(number, 1));
        }
        let (mut builder, mut gifts) = (Builder::new(""), Vec::new());
        let mut note = |number: usize, taken: Result<(), String>| {
            taken.unwrap_or_else(|fault| damage.add(|| number, || fault));
        };
        while let Some((line, number)) = lines.next_if(|(line, _)| !line.starts_with('[')) {
            match line.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
                _ if line.is_empty() || line.starts_with('#') => {}
                Some((key, value)) => {
                    match (key.strip_prefix("line").and_then(whole_number), whole_number(value)) {
                        (Some(row), _) => note(number, builder.add_row(row, value)),
                        (None, Some(count)) => gifts.push((number, key, count)),
                        (None, None) => note(
                            number,
                            Err(format!(
                                "{key:?} is neither a row nor a gift with a count, and was skipped"
                            )),
                        ),
                    }
                }
                None => note(number, Err("expected `key=value`; the line was skipped".into())),
            }
        }
        gifts
            .into_iter()
            .for_each(|(number, name, count)| note(number, builder.add_gift(name, count, None)));
        levels.push((
            line.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>().ok(),
            builder.finish(),
        ));
    }
    levels.sort_by_key(|(number, _)| *number);
    finish(title, levels.into_iter().map(|(_, level)| level).collect(), damage)
}
