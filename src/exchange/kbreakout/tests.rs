use super::*;
use crate::exchange::tests::{from_bytes, notes_of, written};
use crate::exchange::{Contents, ExportFormat};
use crate::level::{Level, Loot, Point};
use crate::sim::Input;
use crate::sim::tests::{ball, bounces, case, give, play, start};

pub(in crate::exchange) const SAMPLE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<KBreakOutLevelSet>
  <Level Name="Café &lt;&amp;&quot;&#10;">
    <Line Number="4">----uu11mmmm11uu----</Line>
    <Line>------22xhhx22------</Line>
    <Line Number="9">3456----------------</Line>
    <Gift Type="GiftAddLife" Position="7,4"/>
    <Gift Type="GiftAddBall">2</Gift>
  </Level>
  <Level>
    <Line Number="1">1-------------------</Line>
  </Level>
</KBreakOutLevelSet>
"#;

pub(in crate::exchange) const OLD_SAMPLE: &str =
    "[level2]\nline1=1\n\n[level1]\nGiftAddBall=1\nline1=\nline2=-mu\n";

fn only_level(parts: &str) -> (Level, Vec<String>) {
    let opened = from_bytes(format!("<Set><Level>\n{parts}</Level></Set>").as_bytes(), "").unwrap();
    (opened.contents.levels()[0].clone(), notes_of(&opened))
}

#[test]
fn a_set_has_the_games_geometry_and_comes_back_byte_for_byte() {
    assert_eq!(GAME.level.power_ups.len(), 19);
    let mut contents = from_bytes(SAMPLE.as_bytes(), "Mine.levelset").unwrap().contents;
    let level = &contents.levels()[0];
    assert_eq!(
        (level.name.as_str(), level.blocks.len(), level.scattered.get("GiftAddBall")),
        ("Café <&\"\n", 24, Some(&2))
    );
    // Cell 7,4 has its corner at (180, 45) pixels from the top left of 600 x 360.
    let gifted = level.blocks.values().find(|block| block.drop.is_some()).unwrap();
    assert_eq!(gifted.at, Point::new(195.0 / 15.0, (360.0 - 52.5) / 15.0));
    for target in [ExportFormat::Ron, ExportFormat::Json] {
        contents = from_bytes(&written(&contents, target).0, "").unwrap().contents;
    }
    assert_eq!(written(&contents, ExportFormat::Kbreakout), (SAMPLE.into(), Vec::new()));
}

#[test]
fn every_way_of_giving_a_value_is_read() {
    let plain = only_level(
        r#"<Line Number="2">12</Line><Gift Type="GiftAddLife" Position="2,2"/><Gift Type="GiftAddBall"/>"#,
    );
    for parts in [
        r#"<Line/><Line Bricks="12"/><Gift Type="GiftAddLife">2,2</Gift><Gift>GiftAddBall</Gift>"#,
        "<Line><Number>2</Number><Bricks>12</Bricks></Line><Gift><Type>GiftAddLife</Type><Position>2,2</Position></Gift>
         <Gift><Type>GiftAddBall</Type><Count>1</Count></Gift>",
        r#"<Line Number="2">12</Line><Gift Type="GiftAddBall" Position="2,2"/><Gift Type="GiftAddLife" Position="2,2"/>"#,
    ] {
        assert_eq!(only_level(parts), plain, "{parts}");
    }
    assert_eq!(
        plain.0.blocks.values().last().unwrap().drop,
        Some(Loot::PowerUp("GiftAddLife".into()))
    );
}

#[test]
fn what_is_skipped_is_named_with_its_line() {
    let (level, notes) = only_level(
        "<Line>1 </Line>\n<Line Number='25'>1</Line>\n<Gift Type='GiftAddLife' Position='9,9'/>\n<Gift Type='GiftAddBall'>5</Gift>",
    );
    assert_eq!((level.blocks.len(), level.scattered.get("GiftAddBall")), (2, Some(&2)));
    let expected = [
        "line 2: ' ' is not a brick",
        "line 3: row 25",
        "line 4: there is no brick at 9,9",
        "line 5: there are not enough bricks",
    ];
    assert!(
        notes.len() == 4 && notes.iter().zip(expected).all(|(note, start)| note.starts_with(start)),
        "{notes:?}"
    );
}

#[test]
fn a_set_that_is_cut_off_or_damaged_opens_its_whole_levels_with_a_warning() {
    let cut = &SAMPLE[..SAMPLE.find("1-----").unwrap()];
    for (text, name) in [(cut, "Café <&\"\n"), (&SAMPLE.replacen("</Line>", "</Lime>", 1), "")] {
        let opened = from_bytes(text.as_bytes(), "").unwrap();
        assert_eq!(
            opened.contents.levels().iter().map(|level| &level.name).collect::<Vec<_>>(),
            [name]
        );
        assert!(
            notes_of(&opened)[0].ends_with("the whole levels were read, 1 of 2")
                && opened.format.is_none()
        );
    }
    assert!(from_bytes(&SAMPLE.as_bytes()[..150], "").unwrap_err().message().contains("cut off"));
}

#[test]
fn the_old_form_is_read_in_the_order_of_its_numbers() {
    let contents = from_bytes(OLD_SAMPLE.as_bytes(), "").unwrap().contents;
    let first = &contents.levels()[0];
    let blocks: Vec<_> =
        first.blocks.values().map(|block| (block.kind.as_str(), block.at)).collect();
    assert_eq!(
        blocks,
        [("multiple", Point::new(3.0, 22.5)), ("unbreakable", Point::new(5.0, 22.5))]
    );
    assert_eq!((contents.levels().len(), first.scattered.len()), (2, 1));
}

#[test]
fn an_export_never_has_more_gifts_than_bricks() {
    let (mut level, _) = only_level("<Line>11</Line>");
    level.scattered.insert("GiftAddBall", 5);
    let (bytes, notes) = written(&Contents::Level(level.into()), ExportFormat::Kbreakout);
    assert!(String::from_utf8(bytes).unwrap().contains(">2</Gift>"));
    assert_eq!(notes, ["left out, for want of bricks: 3 of the power-up \"GiftAddBall\""]);
}

#[test]
fn an_explosion_burns_its_four_side_neighbours_and_not_its_corners() {
    let (mut level, _) = only_level("<Line>1u1</Line><Line>hxm</Line><Line>1-1</Line>");
    level.balls.push(crate::level::Ball::new([3.0, 21.0], [0.0, 10.0]));
    let mut world = crate::sim::tests::start(&level);
    crate::sim::tests::play(&mut world, 0.3);
    assert_eq!(world.blocks().map(|one| one.block.kind.as_str()).collect::<Vec<_>>(), ["red"; 4]);
}

#[test]
fn point_gifts_give_exactly_their_number_and_each_hit_on_a_multiple_brick_scores() {
    let (mut level, _) =
        only_level(&format!("<Line>m1</Line>{}<Line>u</Line>", "<Line/>".repeat(2)));
    let mut world = start(&level);
    for points in [100, 200, 500, 1_000] {
        let before = world.score();
        give(&mut world, &format!("Gift{points}Points"));
        assert_eq!(world.score() - before, points);
    }
    level.rules.clamp = None;
    level.balls.push(crate::level::Ball::new([1.0, 22.0], [0.0, 15.0]));
    let mut world = start(&level);
    play(&mut world, 1.0);
    assert_eq!(world.score(), 3 * 15);
}

#[test]
fn the_ball_starts_at_15_and_gains_5_percent_in_1024_ticks_with_no_limit_in_sight() {
    let (mut level, _) = only_level("<Line>1</Line>");
    let mut world = start(&level);
    world.step(Input::default().launching(true));
    assert!((ball(&world).velocity.vec().length() - 15.0).abs() < 1e-12);

    (level.rules.clamp, level.rules.loop_guard) = (None, None);
    level.balls.push(crate::level::Ball::new([20.0, 9.0], [15.0, 0.0]));
    let hits = bounces(&play(&mut start(&level), 600.0));
    let gained = hits[0].velocity.length() / 15.0 - 1.0;
    assert!((gained / hits[0].t * 1_024.0 * 0.016 - 0.05).abs() < 0.001);
    assert!(hits.windows(2).all(|pair| pair[1].velocity.length() > pair[0].velocity.length()));
}

#[test]
fn a_pack_with_the_old_numbers_exports_the_same_set_and_keeps_its_grid() {
    let contents =
        from_bytes(case("kbreakout-old-numbers.pack.ron").as_bytes(), "").unwrap().contents;
    let old = &contents.levels()[0];
    let again = from_bytes(&written(&contents, ExportFormat::Kbreakout).0, "").unwrap().contents;
    assert_eq!(old.blocks.len(), 20);
    assert!(again.levels()[0].blocks.values().eq(old.blocks.values()));
    let grid = crate::exchange::grid_limits(old).unwrap();
    assert_eq!((grid.game, grid.area), ("KBreakout", old.field.bounds()));
}
