//! A lesson on paper: its diagrams at their true angles, its questions, and tables to fill in.

use glam::DVec2;

use super::{Lab, heading_of};
use crate::documents::Document;
use crate::geometry::Aabb;
use crate::level::lesson::{Aid, Audience, Lesson};
use crate::picture::{Canvas, Encoded, FontFinder, Ink, Instruments, Palette, Paper, Pdf, Secrecy};
use crate::words::Words;

/// In points.
const CENTIMETRE: f64 = 72.0 / 2.54;
const MARGIN: f64 = 52.0;
const TEXT: f64 = 11.0;
const LEADING: f64 = 1.4;
const ROW: f64 = 22.0;
const TALLEST_DIAGRAM: f64 = 10.4 * CENTIMETRE;
const GREY: Ink = Ink::hex(0x566070);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sheet {
    Questions,
    Answers,
}

/// The pages, filled from the top.
struct Column<'a> {
    pdf: Pdf<'a>,
    size: DVec2,
    y: f64,
}

impl Column<'_> {
    fn width(&self) -> f64 {
        self.size.x - 2.0 * MARGIN
    }

    /// Starts a new page unless this one has `height` left.
    fn keep(&mut self, height: f64) {
        if self.y - height < MARGIN && self.y < self.size.y - MARGIN {
            self.pdf.turn_page();
            self.y = self.size.y - MARGIN;
        }
    }

    /// A word that is wider than the page is broken too.
    fn lines(&mut self, text: &str, size: f64, is_bold: bool) -> Vec<String> {
        let (width, mut lines) = (self.width(), Vec::new());
        for paragraph in text.lines() {
            let (mut line, mut used) = (String::new(), 0.0);
            for character in paragraph.chars() {
                line.push(character);
                used += self.pdf.width_of(character.encode_utf8(&mut [0; 4]), size, is_bold);
                if used > width && character != ' ' {
                    let rest = line.split_off(
                        line.rfind(' ')
                            .map_or(line.len() - character.len_utf8(), |space| space + 1),
                    );
                    used = self.pdf.width_of(&rest, size, is_bold);
                    lines.push(std::mem::replace(&mut line, rest));
                }
            }
            lines.push(line);
        }
        lines
    }

    fn paragraph(&mut self, text: &str, size: f64, is_bold: bool, ink: Ink) {
        for line in self.lines(text, size, is_bold) {
            self.keep(LEADING * size);
            self.y -= LEADING * size;
            self.pdf.write(DVec2::new(MARGIN, self.y + 0.3 * size), size, is_bold, &line, ink);
        }
        self.y -= 4.0;
    }

    fn rule(&mut self, from: f64, to: f64) {
        self.pdf.line(&[DVec2::new(from, self.y), DVec2::new(to, self.y)], 1.0, GREY);
    }

    /// Points to a unit: a true centimetre wherever that fits.
    fn scale_for(&self, lab: &Lab) -> f64 {
        let room = DVec2::new(self.width() / lab.sides().len() as f64, TALLEST_DIAGRAM);
        (room / lab.frame().size()).min_element().min(CENTIMETRE)
    }

    fn diagrams(&mut self, lab: &Lab, sheet: Sheet) {
        let (scale, frame, count) = (self.scale_for(lab), lab.frame(), lab.sides().len() as f64);
        let size = frame.size() * scale;
        self.keep(size.y + ROW);
        self.y -= size.y + if count > 1.0 { ROW } else { 0.0 };
        for (mut diagram, place) in lab.diagrams().into_iter().zip([0.0, 1.0]) {
            // Pupils measure with their own instruments.
            diagram.instruments = Instruments::default();
            if sheet == Sheet::Questions {
                diagram.secrecy = Secrecy { numbers: true, reasons: true, ..diagram.secrecy };
                diagram.gives_incidence = false;
            }
            let corner =
                DVec2::new(MARGIN + (place + 0.5) * self.width() / count - size.x / 2.0, self.y);
            self.pdf.picture(frame, corner, scale, |pdf| {
                diagram.draw(pdf, &Palette::LIGHT, if count > 1.0 { 0.8 } else { 1.0 })
            });
            self.pdf.stroke(&Aabb::between(corner, corner + size).corners(), 0.6, GREY.faded(0.4));
            diagram.caption.iter().for_each(|caption| {
                self.pdf.text(
                    corner + DVec2::new(size.x / 2.0, size.y + 8.0),
                    TEXT,
                    caption,
                    Ink::BLACK,
                )
            });
        }
        if scale == CENTIMETRE && lab.setup().has_light() {
            self.paragraph(&lab.words.get("sheet-true-size"), 8.0, false, GREY);
        }
        self.y -= 4.0;
    }

    /// With the slider's values given, and the graph beside it.
    fn table(&mut self, lab: &mut Lab, sheet: Sheet) {
        let (columns, control) = (lab.step().columns().to_vec(), lab.control());
        let rows: Vec<Vec<Option<f64>>> = match control
            .as_ref()
            .and_then(|control| Some((control, control.sets.span()?)))
        {
            Some((control, span)) => {
                let gap = ((span.to - span.from) / 5.0 / (5.0 * span.step)).floor().max(1.0)
                    * 5.0
                    * span.step;
                let even = (1..)
                    .map(|number| ((span.from / gap).floor() + f64::from(number)) * gap)
                    .take_while(|value| *value <= span.to)
                    .take(6);
                let values =
                    if control.stops.is_empty() { even.collect() } else { control.stops.clone() };
                values.into_iter().map(|value| lab.results_at(control, value)).collect()
            }
            None => vec![columns.iter().map(|measure| lab.read(*measure)).collect()],
        };
        if sheet == Sheet::Answers {
            rows.iter()
                .filter_map(|row| row.iter().copied().collect())
                .for_each(|row| lab.record(row));
        }
        let graph = lab.graph().filter(|_| rows.len() > 1);
        let (width, height) = (
            self.width() * if graph.is_some() { 0.56 } else { 1.0 },
            (ROW * (rows.len() + 1) as f64).max(if graph.is_some() { 170.0 } else { 0.0 }),
        );
        self.keep(height + 8.0);
        let (top, cell) = (self.y - 4.0, DVec2::new(width / columns.len() as f64, ROW));
        for (place, &measure) in columns.iter().enumerate() {
            let is_given = sheet == Sheet::Answers
                || control.as_ref().is_some_and(|control| control.sets == measure);
            let values = rows.iter().map(|row| {
                row[place]
                    .filter(|_| is_given)
                    .map(|value| lab.words.number(value, measure.decimals()))
                    .unwrap_or_default()
            });
            for (number, text) in
                [heading_of(measure, &lab.words)].into_iter().chain(values).enumerate()
            {
                let area = Aabb::around(
                    DVec2::new(MARGIN, top)
                        + cell * DVec2::new(place as f64 + 0.5, -0.5 - number as f64),
                    cell / 2.0,
                );
                let size = 10.0_f64.min((cell.x - 6.0) / self.pdf.width_of(&text, 1.0, true));
                self.pdf.stroke(&area.corners(), 1.0, GREY);
                self.pdf.text(area.centre(), size, &text, Ink::BLACK);
            }
        }
        let area = Aabb::between(
            DVec2::new(MARGIN + width + 16.0, top - 170.0),
            DVec2::new(self.size.x - MARGIN, top),
        );
        graph
            .iter()
            .for_each(|graph| graph.draw(&mut self.pdf, area, 9.0, &Palette::LIGHT, &lab.words));
        self.y -= height + 12.0;
    }

    fn step(&mut self, lab: &mut Lab, sheet: Sheet) {
        let step = lab.step().clone();
        let text = format!("{}.  {}", lab.place() + 1, step.text);
        let words = LEADING * TEXT * self.lines(&text, TEXT, false).len() as f64;
        self.keep(words + lab.frame().size().y * self.scale_for(lab) + 2.0 * ROW);
        self.y -= 8.0;
        self.paragraph(&text, TEXT, false, Ink::BLACK);
        self.diagrams(lab, sheet);
        if lab.has_table() && (step.columns.is_some() || !lab.shows(Aid::Predict)) {
            self.table(lab, sheet);
        }
        self.keep(3.5 * ROW);
        self.paragraph(&step.question, TEXT, true, Ink::BLACK);
        match sheet {
            Sheet::Answers => self.paragraph(&step.answer, TEXT, false, Palette::LIGHT.outgoing),
            Sheet::Questions => (0..2).filter(|_| !step.question.is_empty()).for_each(|_| {
                self.y -= ROW;
                self.rule(MARGIN, self.size.x - MARGIN);
            }),
        }
        self.y -= 10.0;
    }
}

pub(crate) fn worksheet(
    lesson: &Lesson,
    sheet: Sheet,
    paper: Paper,
    words: &Words,
    fonts: &dyn FontFinder,
) -> Encoded {
    let mut column =
        Column { pdf: Pdf::new(paper, fonts), size: paper.size(), y: paper.size().y - MARGIN };
    let title = match sheet {
        Sheet::Questions => lesson.title.clone(),
        Sheet::Answers => words.with("sheet-answers", &[("title", lesson.title.as_str().into())]),
    };
    column.paragraph(&title, 20.0, true, Ink::BLACK);
    column.paragraph(&lesson.aim, TEXT, false, GREY);
    if sheet == Sheet::Questions {
        column.paragraph(&words.get("sheet-name"), TEXT, false, Ink::BLACK);
    }
    let mut lab = Lab::new(Document::new(lesson.clone()), words);
    for place in 0..lesson.steps.len() {
        lab.go_to(place);
        lab.notebook = Default::default();
        if sheet == Sheet::Answers && lesson.audience != Audience::PupilsWithoutAnswers {
            lab.reveal();
        }
        column.step(&mut lab, sheet);
    }
    column.pdf.finish(&title)
}
