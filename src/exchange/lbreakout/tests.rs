use super::legend::BONUSES;
use super::*;
use crate::exchange::tests::{from_bytes, written};
use crate::exchange::{Contents, ExportFormat};
use crate::level::{Ball, Color, Level, Loot, WaitingDrop};
use crate::sim::tests::{bounces, case, count, give, play, play_with, start};
use crate::sim::{EventKind, Input, World};

fn level_text(title: &str, first_bricks: &str, first_bonuses: &str) -> String {
    let empty = "..............\n".repeat(ROWS - 1);
    format!(
        "Level:\nA. Author\n{title}\nBricks:\n{first_bricks}\n{empty}Bonus:\n{first_bonuses}\n{empty}"
    )
}

fn rows(cells: &str) -> String {
    let cells = format!("{cells:.<252}");
    cells.as_bytes().chunks(14).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
}

pub(in crate::exchange) fn sample() -> String {
    format!("Version: 1.02\n{}", level_text("Café", "dc#E........xG", "l...0.......d."))
}

#[test]
fn layout_colours_hits_and_bonuses_are_read() {
    let opened = from_bytes(sample().as_bytes(), "Mine").unwrap();
    let level = &opened.contents.levels()[0];
    level.validate().unwrap();
    let blocks: Vec<_> = level
        .blocks
        .values()
        .map(|block| (block.at, level.kinds.get(&block.kind).unwrap()))
        .collect();
    let summary: Vec<_> =
        blocks.iter().map(|(at, kind)| (at.x, at.y, kind.hits, kind.breakable)).collect();
    let expected = [
        (1.0, 1, true),
        (3.0, 3, true),
        (5.0, 1, false),
        (7.0, 1, false),
        (25.0, 1, true),
        (27.0, 1, true),
    ];
    assert_eq!(summary, expected.map(|(x, hits, breakable)| (x, 22.5, hits, breakable)));
    assert_eq!(
        (blocks[0].1.color, blocks[5].1.color),
        (Color::hex(0xa63a3a), Color::hex(0x3e3eaa))
    );
    assert_eq!(
        level.blocks.values().next().unwrap().drop,
        Some(Loot::PowerUp("extra life".into()))
    );
    assert_eq!(level.waiting, [WaitingDrop::new([9.0, 22.5], Loot::PowerUp("200 points".into()))]);
    assert_eq!(opened.notes, []);
}

#[test]
fn every_brick_and_bonus_comes_back_byte_for_byte_through_ron_and_json() {
    assert_eq!((GAME.level.kinds.len(), GAME.level.power_ups.len()), (20, 29));
    let text = format!(
        "Version: 2.05\nLevel:\n\n Level: é \nBricks:\n{}Bonus:\n{}",
        rows(GAME.bricks),
        rows(BONUSES)
    );
    for bytes in [text.clone().into_bytes(), text.chars().map(|c| c as u8).collect()] {
        let mut contents = from_bytes(&bytes, "Mine").unwrap().contents;
        for target in [ExportFormat::Ron, ExportFormat::Json] {
            contents = from_bytes(&written(&contents, target).0, "Other").unwrap().contents;
        }
        assert_eq!(written(&contents, ExportFormat::Lbreakout), (bytes, Vec::new()));
    }
}

#[test]
fn versions_are_read_as_the_games_read_them() {
    for (line, expected) in [("Version: 1.5\n", "1.50"), ("Version: 2\n", "2.00"), ("", "1.00")] {
        let set = format!("{line}{}", level_text("", "..............", ".............."));
        let contents = from_bytes(set.as_bytes(), "Mine").unwrap().contents;
        assert!(
            written(&contents, ExportFormat::Lbreakout)
                .0
                .starts_with(format!("Version: {expected}\n").as_bytes())
        );
    }
}

#[test]
fn an_export_lists_exactly_what_it_leaves_out_and_a_title_cannot_add_lines() {
    let mut level = GAME.level.clone();
    let extras = crate::sim::tests::level(
        r#"kinds: {"red": (hits: 9)}, blocks: [(kind: "red", at: (1, 22.5)), (kind: "red", at: (9, 9), angle: 5),
                (kind: "red", at: (3.4, 22.5)), (kind: "red", at: (5, 2.5)), (kind: "red", at: (7, 1.5))]"#,
    );
    level.kinds.insert("red", extras.kinds.get("red").unwrap().clone());
    (level.blocks, level.name) = (extras.blocks, "Two\nBricks:".into());
    level.paddle.as_mut().unwrap().parts.push(Default::default());
    let (bytes, notes) = written(&Contents::Level(level.into()), ExportFormat::Lbreakout);
    assert!(bytes.starts_with(b"Version: 1.00\nLevel:\n\nTwo Bricks:\nBricks:\ncc............\n"));
    let expected = [
        "the title's line breaks and control characters are written as spaces",
        "the kind \"red\" is written as \"strong 3\", which differs in hits, points, color",
        "left out, as rotated: block 1",
        "moved to the nearest cell: block 2",
        "left out, as outside the game's grid: blocks 3-4",
        "left out, since LBreakout has its own: the paddle (parts)",
    ];
    assert_eq!(notes, expected);
}

#[test]
fn encodings_line_ends_and_blank_lines_make_no_difference() {
    let clean = from_bytes(sample().as_bytes(), "Mine").unwrap().contents;
    let variants = [
        sample().chars().map(|c| c as u8).collect::<Vec<u8>>(),
        format!("\u{feff}\n{}\n\n", sample().replace("Bonus:", "\nBonus:"))
            .replace('\n', "\r\n")
            .into_bytes(),
        format!("\u{feff}{}", sample()).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in variants {
        assert_eq!(from_bytes(&bytes, "Mine").unwrap().contents.levels(), clean.levels());
    }
}

#[test]
fn a_damaged_level_is_skipped_with_its_place_and_alone_it_is_an_error() {
    let (good, bad) = (
        level_text("Good", "dddddddddddddd", ".............."),
        level_text("Bad", "ddd", ".............."),
    );
    let opened = from_bytes(format!("{good}{bad}{good}").as_bytes(), "Mine").unwrap();
    assert_eq!(opened.contents.levels().len(), 2);
    assert_eq!(
        opened.notes[0].to_string(),
        "line 46: a brick row needs 14 characters, not 3; the level there was skipped"
    );
    assert_eq!(
        from_bytes(bad.as_bytes(), "Mine").unwrap_err().to_string(),
        "5:4: a brick row needs 14 characters, not 3"
    );
    assert_eq!(
        from_bytes(b"Version: 1.00\n", "Mine").unwrap_err().to_string(),
        "1:1: the file ends before `Level:`"
    );
}

/// An imported level with these first cells, and a ball that flies level for ever so that timers run.
fn imported(bricks: &str, bonuses: &str) -> Level {
    let text = format!("Level:\n\n\nBricks:\n{}Bonus:\n{}", rows(bricks), rows(bonuses));
    let mut level = from_bytes(text.as_bytes(), "Mine").unwrap().contents.levels()[0].clone();
    (level.rules.clamp, level.rules.loop_guard) = (None, None);
    level.balls.push(Ball::new([14.0, 4.0], [13.5, 0.0]));
    level
}

#[test]
fn the_paddle_lives_and_speeds_are_those_of_medium_difficulty() {
    let mut world = start(&imported("d", ""));
    let mut width_after = |name: &str, times: usize| {
        (0..times).for_each(|_| give(&mut world, name));
        (world.paddle_bounds().unwrap().size().x * 20.0).round()
    };
    let catches =
        [("wider paddle", 0), ("wider paddle", 1), ("wider paddle", 9), ("narrower paddle", 9)];
    assert_eq!(catches.map(|(name, times)| width_after(name, times)), [54.0, 72.0, 144.0, 36.0]);
    assert_eq!(world.lives(), 5);
    (0..4).for_each(|_| give(&mut world, "extra life"));
    assert_eq!(world.lives(), 7);

    // From 270 to 430 pixels a second takes 100 steps of 1.8 s.
    let mut pixels_after =
        |seconds: f64| bounces(&play(&mut world, seconds)).last().unwrap().velocity.length() * 20.0;
    assert!((pixels_after(90.0) - 350.0).abs() < 3.0);
    assert!((pixels_after(100.0) - 430.0).abs() < 1e-9);
}

#[test]
fn a_bonus_falls_and_is_pulled_at_the_games_speed_until_the_other_magnet_cancels_it() {
    let mut level = imported("dd", "l");
    level.balls.push(Ball::new([1.0, 21.6], [0.0, 13.5]));
    let mut world = start(&level);
    play(&mut world, 0.1);
    let mut travel_after = |name: &str| {
        let place = |world: &World| world.pickups().next().unwrap().at.vec();
        give(&mut world, name);
        let before = place(&world);
        play(&mut world, 1.0);
        ((place(&world) - before) * 10.0).round().to_array()
    };
    assert_eq!(travel_after("good magnet"), [25.0, -25.0]);
    assert_eq!(travel_after("bad magnet"), [0.0, -25.0]);
    assert_eq!(travel_after("good magnet"), [25.0, -25.0]);
}

#[test]
fn the_gun_has_the_games_rate_and_speed() {
    let mut world = start(&imported("d", ""));
    give(&mut world, "paddle gun");
    let events = play_with(&mut world, 1.0, Input::default().firing(true));
    assert_eq!(count!(events, EventKind::Fired), 7);
    // The first shot started just above the paddle's top, at 2.1.
    assert!((world.shots().next().unwrap().y - 12.1).abs() < 1e-9);
}

#[test]
fn a_second_freeze_restarts_the_first() {
    let mut world = start(&imported("d", ""));
    give(&mut world, "frozen paddle");
    play(&mut world, 0.25);
    give(&mut world, "frozen paddle");
    assert!((world.effects().next().unwrap().seconds_left.unwrap() - 1.0).abs() < 1e-9);
}

#[test]
fn an_energy_or_explosive_ball_is_not_weak() {
    let mut level = imported("d............d", "");
    level.balls.push(Ball::new([1.0, 21.6], [0.0, 13.5]));
    for (seed, name) in (0..20).zip(["energy ball", "explosive balls"].into_iter().cycle()) {
        let mut world = World::new(&level, seed).unwrap();
        give(&mut world, "weak ball");
        give(&mut world, name);
        assert_eq!(count!(play(&mut world, 0.05), EventKind::Destroyed { .. }), 1);
    }
}

#[test]
fn a_pack_with_the_old_numbers_exports_the_same_set_and_keeps_its_grid() {
    let contents =
        from_bytes(case("lbreakout-old-numbers.pack.ron").as_bytes(), "").unwrap().contents;
    let set = format!(
        "Version: 1.00\nLevel:\n\n\nBricks:\n{}Bonus:\n{}",
        rows(GAME.bricks),
        rows(BONUSES)
    );
    assert_eq!(String::from_utf8(written(&contents, ExportFormat::Lbreakout).0).unwrap(), set);
    let level = &contents.levels()[0];
    assert!(level.power_ups.iter().all(|(name, one)| crate::exchange::is_stock(name, one)));
    assert_eq!(crate::exchange::grid_limits(level), crate::exchange::grid_limits(&GAME.level));
}

#[test]
fn the_grids_limits_are_where_an_export_stops() {
    let area = |level: &Level| {
        crate::exchange::grid_limits(level)
            .map(|grid| [grid.area.min, grid.area.max].map(|corner| corner.to_array()))
    };
    let mut level = imported("d", "");
    assert_eq!(area(&level), Some([[0.0, 5.0], [28.0, 23.0]]));
    // A field of another size is centred on the grid, and shares its top.
    level.field.size = [36.0, 30.0].into();
    assert_eq!(area(&level), Some([[4.0, 12.0], [32.0, 30.0]]));
    assert_eq!(area(&Level::default()), None);
}
