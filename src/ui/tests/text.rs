//! Text in scripts that the bundled fonts lack.

use eframe::egui::epaint::text::Glyph;
use eframe::egui::{self, Shape};
use resvg::usvg::fontdb::Database;

use super::*;
use crate::host::{Host, SystemFonts, TextLine};
use crate::picture::PictureFormat;
use crate::ui::theme;

/// The glyphs of a label that are painted, from left to right.
fn painted(ctx: &egui::Context, text: &str) -> Vec<Glyph> {
    let mut output = ctx.run_ui(Default::default(), |ui| _ = ui.label(text));
    output.textures_delta.clear();
    let galley = output.shapes.into_iter().find_map(|clipped| match clipped.shape {
        Shape::Text(text) => Some(text.galley),
        _ => None,
    });
    let row = galley.unwrap().rows[0].row.clone();
    let mut glyphs = row.glyphs.clone();
    glyphs.retain(|glyph| !glyph.uv_rect.is_nothing());
    let left = |glyph: &Glyph| row.visuals.mesh.vertices[glyph.first_vertex as usize].pos.x;
    glyphs.sort_by(|a, b| left(a).total_cmp(&left(b)));
    glyphs
}

/// A window that has shown `text` until none of its characters is a box.
fn window_showing(text: &str, system: &'static dyn FontFinder) -> egui::Context {
    let ctx = egui::Context::default();
    let host = Host { fonts: system, ..Host::in_memory() };
    theme::install(&ctx, &host);
    painted(&ctx, text);
    for _ in 0..4 {
        host.finish_jobs();
        painted(&ctx, text);
    }
    assert!(ctx.fonts_mut(|fonts| fonts.has_glyphs(&theme::bold(13.0), text)), "{text} has a box");
    ctx
}

#[test]
fn a_system_font_is_added_once_a_character_needs_it() {
    static HACK: SystemFonts = SystemFonts::new(|| {
        let mut database = Database::new();
        database.load_font_data(egui::FontDefinitions::default().font_data["Hack"].font.to_vec());
        database
    });
    let has_angle =
        |ctx: egui::Context| ctx.fonts_mut(|fonts| fonts.has_glyph(&theme::regular(13.0), '∠'));
    assert!(!has_angle(window_showing("45°", &HACK)));
    assert!(has_angle(window_showing("∠ABC", &HACK)));
}

#[test]
fn a_host_with_no_fonts_is_given_each_line_to_draw_with_room_for_it() {
    thread_local!(static LINES: std::cell::RefCell<Vec<TextLine>> = const { std::cell::RefCell::new(Vec::new()) });
    let note = |line: &TextLine| {
        LINES.with_borrow_mut(|lines| lines.push(line.clone()));
        Vec::new()
    };
    let ctx = egui::Context::default();
    theme::install(&ctx, &Host { paint_line: Some(note), ..Host::in_memory() });
    let text = format!("{} 反射の法則\nน้ำ زاوية v₁\nPlain é", crate::ui::theme::icon::LINK);
    for _ in 0..3 {
        ctx.run_ui(Default::default(), |ui| _ = (ui.label(&text), ui.label("Inter é")))
            .textures_delta
            .clear();
    }
    let lines = LINES.take();
    assert_eq!(
        lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>(),
        ["反射の法則", "น้ำ زاوية v₁", "Plain é"]
    );
    // An ideograph is as wide as the font's size.
    assert!(lines[0].size[0].abs_diff(5 * 13) <= 1, "{lines:?}");
}

#[test]
fn exporting_a_picture_warns_of_a_character_that_no_font_has() {
    // Unicode will never assign U+FDD0.
    let mut rig = Rig::new(
        r#"power_ups: {"odd": (label: "\u{fdd0}")}, kinds: {"block": (drop: Some(PowerUp("odd")))},
        blocks: [(at: (12, 8)), (at: (22, 25))], balls: [(at: (12, 5), velocity: (0, 10))]"#,
    );
    rig.play(0.5);
    let path = PathBuf::from("picture.png");
    rig.perform_on(DesignCommand::ExportPicture(PictureFormat::Png), vec![path.clone()]);
    assert!(rig.shows("No installed font has \u{fdd0} (U+FDD0)") && !rig.has_file(&path));
    rig.click("Export");
    assert!(rig.has_file(&path));
}

#[test]
#[ignore = "needs fonts for Arabic, Chinese, Hindi and Thai"]
fn installed_fonts_show_every_script_and_arabic_reads_from_the_right() {
    let ctx = window_showing("زاوية محمد سلم 角度 क्षेत्र มุม v₁ ∠", Host::headless().fonts);
    let from_the_left =
        |text: &str| painted(&ctx, text).iter().map(|glyph| glyph.chr).collect::<String>();
    assert_eq!(from_the_left("محمد 45 سلم"), "ملس45دمحم");
    assert_eq!(from_the_left("A محمد سلم B"), "AملسدمحمB");
    assert_eq!(
        from_the_left(&format!("{} B {}", theme::set_apart("محمد"), theme::set_apart("سلم"))),
        "دمحمBملس"
    );
}

#[test]
#[ignore = "needs fonts for Arabic, Chinese, Hindi and Thai"]
fn installed_fonts_leave_the_caret_of_a_field_within_its_text() {
    const NAME: &str = "น้ำ زاوية، السقوط";
    let mut rig =
        Rig::with_fonts(&Arc::default(), Host::headless().fonts, &format!("name: {NAME:?}"));
    rig.click("World panel");
    rig.wait_until(|rig| {
        rig.harness.ctx.fonts_mut(|fonts| fonts.has_glyphs(&theme::regular(13.0), NAME))
    });
    rig.click("Level name");
    rig.key(Modifiers::NONE, Key::End);
    rig.key(Modifiers::NONE, Key::Backspace);
    assert_eq!(rig.level().name, "น้ำ زاوية، السقو");
    rig.key(Modifiers::NONE, Key::End);
    rig.key(Modifiers::ALT, Key::Backspace);
    assert_eq!(rig.level().name, "น้ำ زاوية، ");

    // A number's box is egui's own, and refuses the word.
    rig.click("Lives");
    rig.harness.event(Event::Text("ثلاثة".into()));
    rig.settle();
    for (modifiers, key) in [
        (Modifiers::NONE, Key::End),
        (Modifiers::ALT, Key::ArrowLeft),
        (Modifiers::NONE, Key::Enter),
    ] {
        rig.key(modifiers, key);
    }
    assert_eq!(rig.level().rules.lives, 3);
}
