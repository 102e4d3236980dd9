//! Draws pictures as SVG, and turns that into PNG.

use glam::DVec2;
use resvg::{tiny_skia, usvg};

use super::{Canvas, Ink};
use crate::geometry::Aabb;
use crate::level::{Error, ErrorKind};

pub(crate) static REGULAR_FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
pub(crate) static BOLD_FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");

/// With a stand-in for each character that XML cannot hold in any way.
pub(crate) fn xml_safe(text: &str) -> String {
    text.replace(|c| matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// For an element's text or an attribute in double quotes.
pub(crate) fn xml_text(text: &str) -> String {
    let escapes = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('\n', "&#10;"),
        ('\r', "&#13;"),
        ('\t', "&#9;"),
    ];
    escapes.into_iter().fold(xml_safe(text), |text, (plain, escape)| text.replace(plain, escape))
}

pub(crate) struct Svg {
    area: Aabb,
    scale: f64,
    body: String,
}

fn paint(role: &str, ink: Ink) -> String {
    let opacity = if ink.opacity < 1.0 {
        format!(r#" {role}-opacity="{:.2}""#, ink.opacity)
    } else {
        String::new()
    };
    format!(r#"{role}="{}"{opacity}"#, ink.color)
}

impl Svg {
    /// Shows `area`, at `scale` pixels to a unit.
    pub fn new(area: Aabb, scale: f64) -> Self {
        Self { area, scale, body: String::new() }
    }

    pub fn title(&mut self, title: &str) {
        self.body += &format!("<title>{}</title>\n", xml_text(title));
    }

    /// What is drawn from now on is shifted by this.
    pub fn move_origin(&mut self, by: DVec2) {
        self.area = self.area.moved(-by);
    }

    fn pixel(&self, at: DVec2) -> DVec2 {
        DVec2::new(at.x - self.area.min.x, self.area.max.y - at.y) * self.scale
    }

    fn points(&self, corners: &[DVec2]) -> String {
        let point =
            |corner: &DVec2| format!("{:.2},{:.2}", self.pixel(*corner).x, self.pixel(*corner).y);
        corners.iter().map(point).collect::<Vec<_>>().join(" ")
    }

    fn size(&self) -> [u32; 2] {
        (self.area.size() * self.scale).round().max(DVec2::ONE).to_array().map(|side| side as u32)
    }

    pub fn finish(&self) -> String {
        let ([width, height], body) = (self.size(), &self.body);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, sans-serif" font-weight="600" stroke-linejoin="round" stroke-linecap="round">
{body}</svg>
"#
        )
    }

    pub fn png(&self) -> Result<Vec<u8>, Error> {
        to_png(&self.finish())
    }
}

pub(crate) fn to_png(svg: &str) -> Result<Vec<u8>, Error> {
    let failed = |cause: String| {
        Error::new(ErrorKind::Invalid, format!("the picture cannot be made: {cause}"))
    };
    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(BOLD_FONT.into());
        fonts
    });
    let resolvers = usvg::Resolvers { font: &font, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| failed(error.to_string()))?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())
        .ok_or_else(|| failed("it is too large".into()))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(error.to_string()))
}

impl Canvas for Svg {
    fn scale(&self) -> f64 {
        self.scale
    }

    fn fill(&mut self, corners: &[DVec2], ink: Ink) {
        self.body +=
            &format!("<polygon points=\"{}\" {}/>\n", self.points(corners), paint("fill", ink));
    }

    fn fill_roughly(&mut self, corners: [DVec2; 4], ink: Ink) {
        self.fill(&corners, ink);
    }

    fn stroke(&mut self, corners: &[DVec2], width: f32, ink: Ink) {
        let (points, paint) = (self.points(corners), paint("stroke", ink));
        self.body += &format!(
            "<polygon points=\"{points}\" fill=\"none\" {paint} stroke-width=\"{width}\"/>\n"
        );
    }

    fn line(&mut self, points: &[DVec2], width: f32, ink: Ink) {
        let (points, paint) = (self.points(points), paint("stroke", ink));
        self.body += &format!(
            "<polyline points=\"{points}\" fill=\"none\" {paint} stroke-width=\"{width}\"/>\n"
        );
    }

    fn disc(&mut self, centre: DVec2, radius: f64, ink: Ink) {
        let (DVec2 { x, y }, radius) = (self.pixel(centre), radius * self.scale);
        self.body += &format!(
            "<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" {}/>\n",
            paint("fill", ink)
        );
    }

    fn text(&mut self, at: DVec2, height: f64, text: &str, ink: Ink) {
        // Capitals are 0.73 of the size tall, and viewers do not agree on how to centre text.
        let (DVec2 { x, y }, size) =
            (self.pixel(at - DVec2::Y * 0.365 * height), height * self.scale);
        let (paint, text) = (paint("fill", ink), xml_text(text));
        self.body += &format!(
            "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size:.1}\" text-anchor=\"middle\" {paint}>{text}</text>\n"
        );
    }
}
